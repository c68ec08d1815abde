//! Hands, and where pieces are dropped from them.

use super::Translator;
use super::roster::{self, Member};
use super::royalty::Royalty;
use crate::Refusal;
use crate::draft::{Draft, Entries};
use crate::setup::Guise;
use crate::types::Type;

impl Translator<'_> {
    /// Whether it can ever be in a hand.
    pub fn is_held(&self, member: &Member) -> bool {
        let is_refilled =
            self.variant.flag("capturesToHand") && self.royalty(member) != Ok(Royalty::Sole);
        member.guise == Guise::Plain(member.kind)
            && (is_refilled
                || self.variant.flag("freeDrops")
                || self.setup.hands.contains_key(&member.kind))
    }

    /// Whether every piece stays where it is put.
    fn is_static(&self) -> bool {
        self.roster.iter().all(|member| member.atoms.is_empty())
    }

    pub fn drops(&self, member: &Member, entries: &mut Entries) -> Result<(), Refusal> {
        let (variant, board) = (self.variant, self.board);
        if variant.flag("capturesToHand") && member.guise != Guise::Plain(member.kind) {
            let kind = self.alike(member, "promotionPawnTypes", |side| {
                roster::demoted(variant, member.guise, side)
            })?;
            entries
                .0
                .extend(self.member(Guise::Plain(kind)).map(|held| ("demote", held.name.clone())));
        }
        if !self.is_held(member) || !variant.flag("pieceDrops") {
            return Ok(());
        }
        let open = |side| {
            let cells = &(&self.region("dropRegion", side) & &self.mobility(member, side))
                - &self.dead_cells(member, side);
            let zone = self.region("promotionRegion", side);
            let suits_a_pawn = |cell: (i8, i8)| {
                (variant.flag("promotionZonePawnDrops") || !zone.contains(&cell))
                    && (variant.flag("firstRankPawnDrops") || board.seen(side, cell.0) > 0)
            };
            &cells & &board.cells_where(|cell| member.kind != Type::PAWN || suits_a_pawn(cell))
        };
        let mut words: Vec<String> = vec![self.cells_for(member, open).unwrap_or("nothing".into())];
        words.retain(|cells| cells != "cell");
        let mut clauses = String::new();
        if variant.types("dropNoDoubled") == [member.kind] {
            let own = self.word_for(member.kind);
            match variant.number("dropNoDoubledCount") {
                0 => words = vec!["nothing".into()],
                1 => words.push(format!("not file of own {own}")),
                most => clauses = format!(" provided count own {own} file of self <= {most}"),
            }
        }
        self.enclosing(&mut words, &mut clauses)?;
        if !words.is_empty() || !clauses.is_empty() || !variant.flag("capturesToHand") {
            let cells = if words.is_empty() {
                if clauses.is_empty() { "any_empty_cell" } else { "empty" }.into()
            } else {
                words.join(" ")
            };
            entries.add("place", cells + &clauses);
        }
        let held = self.setup.hands.get(&member.kind).filter(|_| !variant.flag("freeDrops"));
        entries.0.extend(held.map(|held| ("in_hand", held[0].max(held[1]).to_string())));

        Ok(())
    }

    fn enclosing(&self, words: &mut Vec<String>, clauses: &mut String) -> Result<(), Refusal> {
        let (rule, flips) =
            (self.variant.text("enclosingDrop"), self.variant.text("flipEnclosedPieces"));
        let is_begun = self
            .variant
            .cells("enclosingDropStart")
            .iter()
            .all(|it| self.setup.pieces.contains_key(it));
        let stays_begun =
            self.variant.cells("enclosingDropStart").is_empty() || is_begun && self.is_static();
        self.refuse_if(
            rule != "none" && !stays_begun,
            "enclosingDropStart",
            "its squares must be filled from the start, and stay so",
        )?;
        let trapped = "enemy piece along \"n*\" up_to own piece";
        match rule {
            "none" => {}
            "ataxx" | "quadwrangle" => words.push("(within 1 of own piece)".into()),
            "snort" => words.push("not (at \"1+\" of enemy piece)".into()),
            "reversi" if clauses.is_empty() => *clauses = format!(" provided any {trapped}"),
            "top"
                if words.is_empty()
                    && self.is_static()
                    && self.setup.pieces.is_empty()
                    && !self.setup.rows.contains('*') =>
            {
                words.push("any_non_full_column".into());
            }
            _ => {
                return Err(self.variant.refuse(
                    "enclosingDrop",
                    "a game file has no way to say this, with these other rules",
                ));
            }
        }
        if flips == "reversi" {
            self.refuse_if(
                !self.is_static(),
                "flipEnclosedPieces",
                "only a drop can turn over lines",
            )?;
            *clauses = format!("{clauses} then convert {trapped}");
        }
        Ok(())
    }

    /// A clause for each move, if no piece may move while there is one to drop.
    pub fn must_drop_guard(&self) -> Result<String, Refusal> {
        let (variant, hands) = (self.variant, &self.setup.hands);
        if !variant.flag("mustDrop") || !variant.flag("pieceDrops") {
            return Ok(String::new());
        }
        // That program lets a player move who has no legal drop.
        let total = self.setup.pieces.len() + hands.values().flatten().sum::<usize>();
        let is_free = |member: &Member| {
            member.kind != Type::PAWN
                && self.royalty(member) == Ok(Royalty::None)
                && (0..2).all(|side| {
                    self.dead_cells(member, side).is_empty()
                        && variant.mobility(member.kind, side).is_none()
                })
        };
        let can_always_drop = total <= self.board.cells.len()
            && self.roster.iter().all(is_free)
            && (0..2).all(|side| self.region("dropRegion", side) == self.board.cells)
            && variant.text("enclosingDrop") == "none"
            && variant.types("dropNoDoubled").is_empty()
            && !variant.flag("freeDrops")
            && !variant.flag("mustCapture");
        self.refuse_if(
            !can_always_drop,
            "mustDrop",
            "it can be said only where every empty square is open to a drop",
        )?;
        let held: Vec<String> = self
            .roster
            .iter()
            .filter(|it| self.is_held(it))
            .map(|it| format!("own {}", it.name))
            .collect();
        Ok(if held.is_empty() { String::new() } else { format!(" if {} = 0", held.join(" + ")) })
    }

    pub fn hands(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let variant = self.variant;
        let has_hands = variant.flag("capturesToHand") || !self.setup.hands.is_empty();
        self.refuse_if(
            has_hands && !variant.flag("pieceDrops"),
            if variant.flag("capturesToHand") { "capturesToHand" } else { "startFen" },
            "pieces in hand need `pieceDrops = true`",
        )?;
        if variant.flag("capturesToHand") {
            self.refuse_if(
                variant.flag("freeDrops"),
                "freeDrops",
                "it does not go with `capturesToHand`",
            )?;
            self.refuse_if(
                variant.flag("blastOnCapture"),
                "capturesToHand",
                "pieces that are blown up cannot go to a hand",
            )?;
            draft.rules.add("captured", "to_hand");
        }
        let has_drops = variant.flag("pieceDrops") && self.roster.iter().any(|it| self.is_held(it));
        if has_drops && variant.text("enclosingDrop") == "top" {
            draft.board.add("gravity", "down");
        }
        let (first, empty) = (
            usize::from(self.setup.is_blacks_turn),
            self.board.cells.len() - self.setup.pieces.len(),
        );
        let passes = ["passWhite", "passBlack", "passOnStalemateWhite", "passOnStalemateBlack"]
            .iter()
            .any(|it| variant.flag(it));
        for (&kind, &held) in &self.setup.hands {
            let Some(member) = self
                .member(Guise::Plain(kind))
                .filter(|it| it.owners == [true; 2] && held[0] != held[1])
            else {
                continue;
            };
            let poorer = usize::from(held[1] < held[0]);
            // The board may be full before either hand is empty.
            if !self.is_static()
                || passes
                || held[poorer] < usize::midpoint(empty, usize::from(poorer == first))
            {
                let whose = if poorer == first { "own" } else { "enemy" };
                draft.opening.add(
                    "do",
                    format!("subtract {} from {whose} {}", held[0].abs_diff(held[1]), member.name),
                );
            }
        }
        Ok(())
    }
}
