//! Castling, from the rights in the first position.

use std::collections::BTreeSet;

use super::roster::Member;
use super::royalty::Royalty;
use super::{Translator, sided};
use crate::Refusal;
use crate::cells::file_name;
use crate::draft::Draft;
use crate::types::Type;
use crate::variant::mobility_key;

/// One way to castle.
struct Right {
    letter: char,
    is_kept: bool,
    castler: String,
    /// The value of its `castle` line, without the partner.
    way: String,
    partner: String,
}

impl Translator<'_> {
    /// Adds the `castle` lines. It returns the setup's field for castling, if that must take some away.
    pub fn castling(&self, draft: &mut Draft) -> Result<Option<String>, Refusal> {
        if !self.variant.flag("castling") {
            return Ok(None);
        }
        let is_plain = self.setup.castling.chars().all(|mark| "KQkq-".contains(mark));
        self.refuse_if(!is_plain, "startFen", "its castling rights must be among `KQkq`")?;
        let is_on_board =
            (1..=self.board.ranks.into()).contains(&self.variant.number("castlingRank"));
        self.refuse_if(!is_on_board, "castlingRank", "the board has no such rank")?;
        for key in [0, 1].map(|side| sided("castlingRookPieces", side)) {
            let is_any = self.variant.types(&key).contains(&Type::ANY);
            self.refuse_if(is_any, &key, "it takes letters, and not `*`")?;
        }
        let mut rights = Vec::new();
        for (side, letter) in [(0, 'K'), (0, 'Q'), (1, 'k'), (1, 'q')] {
            rights.extend(self.right(side, letter)?);
        }
        let lines: BTreeSet<_> = rights
            .iter()
            .filter(|it| it.is_kept)
            .map(|it| (&it.castler, &it.way, &it.partner))
            .collect();
        for &(castler, way, partner) in &lines {
            let sides =
                ["left", "right"].map(|side| way.replace("left", side).replace("right", side));
            let is_even = !way.contains(" to ")
                && sides.iter().all(|way| lines.contains(&(castler, way, partner)));
            let line = format!(
                "{} with {partner}",
                if is_even { &way[..way.find(' ').unwrap_or(0)] } else { way }
            );
            let piece = draft
                .pieces
                .iter_mut()
                .find(|it| it.name == *castler && !it.entries.of("castle").contains(&&*line));
            piece.into_iter().for_each(|piece| piece.entries.add("castle", &line));
        }
        // One line serves both sides, so it must not give either a way that is only the other's.
        for right in rights.iter().filter(|it| it.is_kept) {
            let is_rival = |it: &&Right| {
                it.is_kept
                    && it.letter.eq_ignore_ascii_case(&right.letter)
                    && it.castler == right.castler
            };
            let differs = rights.iter().filter(is_rival).any(|it| it.way != right.way);
            self.refuse_if(differs, "castling", "the two kings must start on one file")?;
        }
        let kept: String = rights.iter().filter(|it| it.is_kept).map(|it| it.letter).collect();
        Ok((!kept.is_empty() && kept.len() < rights.len()).then_some(kept))
    }

    /// The castling that a letter stands for, if its pieces are in place.
    fn right(&self, side: usize, letter: char) -> Result<Option<Right>, Refusal> {
        let (variant, goes_right) = (self.variant, letter.eq_ignore_ascii_case(&'k'));
        let rank = self.board.seen(side, variant.number("castlingRank") as i8 - 1);
        let standing = |name: &str| {
            let types = variant.types(&sided(name, side));
            let own = self.setup.pieces.iter().filter(|(cell, of)| cell.0 == rank && of.0 == side);
            let own = own.filter_map(|(cell, of)| Some((cell.1, self.member(of.1)?)));
            own.filter(|it| types.contains(&it.1.kind)).collect::<Vec<_>>()
        };
        let kings = standing("castlingKingPiece");
        let is_it = |king: &&(i8, _)| {
            kings.len() == 1 || i32::from(king.0) == variant.number("castlingKingFile")
        };
        let Some(&(from, king)) = kings.iter().find(is_it) else { return Ok(None) };
        let mut partners = standing("castlingRookPieces");
        partners.retain(|partner| (partner.0 > from) == goes_right);
        let (Some(&(_, partner)), is_kept) =
            (partners.first(), self.setup.castling.contains(letter))
        else {
            return Ok(None);
        };
        let wing = if goes_right { "King" } else { "Queen" };
        let file_key = format!("castling{wing}sideFile");
        let to = variant.number(&file_key) as i8;
        if is_kept {
            let is_passed_over = (i32::from(partners[0].0)
                - variant.number(&format!("castlingRook{wing}sideFile")))
            .signum()
                == if goes_right { 1 } else { -1 };
            self.refuse_if(
                kings.len() > 1 || partners.len() > 1 || is_passed_over,
                "castling",
                "there must be one king, and one rook on each side of it",
            )?;
            self.refuse_if(
                matches!(self.royalty(king)?, Royalty::Each | Royalty::Scarce(_)),
                "castling",
                "a king that is only sometimes royal cannot castle",
            )?;
            let guards = |it: &Member| it.owners[side] && it.kind == Type::KING;
            self.refuse_if(
                king.kind != Type::KING && self.roster.iter().any(guards),
                &sided("castlingKingPiece", side),
                "Fairy-Stockfish lets such a piece castle and leave the `king` attacked",
            )?;
            for (member, file) in [(king, to), (partner, if goes_right { to - 1 } else { to + 1 })]
            {
                self.refuse_if(
                    !self.board.cells.contains(&(rank, file)),
                    &file_key,
                    "castling would end off the board; set another file, or `castling = false`",
                )?;
                self.refuse_if(
                    !self.mobility(member, side).contains(&(rank, file)),
                    &mobility_key(member.kind, side),
                    "castling would end outside it; set `castling = false`",
                )?;
            }
        }
        let (distance, direction) =
            if goes_right { (to - from, "right") } else { (from - to, "left") };
        let way = if distance > 1 {
            format!("{distance} {direction}")
        } else {
            format!("{direction} to {}", file_name(to))
        };
        Ok(Some(Right {
            letter,
            is_kept,
            castler: king.name.clone(),
            way,
            partner: partner.name.clone(),
        }))
    }
}
