//! The endings, in the order in which that program tests them. `own` has just moved.

use super::Translator;
use crate::Refusal;
use crate::draft::{Draft, Entries};
use crate::types::Type;

impl Translator<'_> {
    /// A result that an option gives to one player, as that of the one who has just moved.
    fn fate(&self, key: &str, is_of_mover: bool) -> Result<&'static str, Refusal> {
        match (self.variant.text(key), is_of_mover) {
            ("win", true) | ("loss", false) => Ok("win"),
            ("loss", true) | ("win", false) => Ok("lose"),
            ("draw", _) => Ok("draw"),
            _ => Err(self.variant.refuse(key, "it must be `win`, `loss` or `draw`")),
        }
    }

    /// What becomes of a draw.
    fn tie(&self) -> Result<&'static str, Refusal> {
        match self.variant.text("materialCounting") {
            "none" => Ok("draw"),
            "unweighted" => Ok("most piece"),
            _ => Err(self.variant.refuse("materialCounting", "only `unweighted` can be said")),
        }
    }

    pub fn endings(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let (variant, endings) = (self.variant, &mut draft.endings);
        self.extinction(endings)?;
        self.flags(endings)?;
        if !draft.counters.of("checks").is_empty() {
            endings.add("when", "own checks = 0 -> win \"the last check is given\"");
        }
        self.lines(endings)?;
        if !draft.phase.0.is_empty() {
            endings
                .add("when", format!("passes = 2 -> {} \"both players have passed\"", self.tie()?));
        }
        if variant.flag("adjudicateFullBoard") {
            endings.add("board_full", format!("no_winner -> {}", self.tie()?));
        }
        if !draft.counters.of("dropped_check").is_empty() {
            endings.add(
                "when",
                "own dropped_check = 1 and enemy stuck -> lose \"a pawn is dropped with mate\"",
            );
        }
        let stuck = match (self.fate("stalemateValue", false)?, variant.flag("stalematePieceCount"))
        {
            ("draw", _) => self.tie()?,
            ("win", true) => "most piece",
            (_, true) => {
                return Err(variant.refuse("stalematePieceCount", "only the most pieces can win"));
            }
            (fate, false) => fate,
        };
        if self.has_royals() {
            endings
                .add("checkmate", format!("opponent -> {}", self.fate("checkmateValue", false)?));
            endings.add("stalemate", format!("opponent -> {stuck}"));
        } else {
            endings.add("no_moves_left", format!("opponent -> {stuck}"));
        }
        self.long_games(endings, variant.flag("passWhite"))
    }

    fn extinction(&self, endings: &mut Entries) -> Result<(), Refusal> {
        let variant = self.variant;
        let (blasts, types) =
            (variant.flag("blastOnCapture"), variant.types("extinctionPieceTypes"));
        if variant.text("extinctionValue") == "none"
            || variant.flag("extinctionPseudoRoyal") && !blasts
        {
            return Ok(());
        }
        let count = |whose: &str, kind: Type| {
            let held =
                self.members_of(kind).filter(|it| self.is_held(it) && !variant.flag("freeDrops"));
            held.fold(format!("count {whose} {}", self.word_for(kind)), |sum, it| {
                format!("{sum} + {whose} {}", it.name)
            })
        };
        let (most, others) = (
            variant.number("extinctionPieceCount"),
            variant.number("extinctionOpponentPieceCount"),
        );
        for (whose, other, is_mover) in [("own", "enemy", true), ("enemy", "own", false)] {
            let least = others + i32::from(!is_mover && variant.flag("extinctionClaim"));
            let is_extinct = |&kind: &Type| {
                let few = match count(whose, kind) {
                    sum if most == 0 && !sum.contains('+') => sum.replacen("count", "no", 1),
                    sum => format!("{sum} <= {most}"),
                };
                if least == 0 {
                    few
                } else {
                    format!("{few} and {} >= {least}", count(other, kind))
                }
            };
            // Only some moves can cost the mover a piece, or leave a claim open.
            let can_shrink = |&kind: &Type| {
                blasts
                    || least > 0
                    || kind != Type::ANY && self.members_of(kind).any(|it| self.promotes(it))
            };
            let conditions: Vec<String> =
                types.iter().filter(|it| !is_mover || can_shrink(it)).map(is_extinct).collect();
            if !conditions.is_empty() {
                endings.add(
                    "when",
                    format!(
                        "{} -> {} \"too few pieces are left\"",
                        conditions.join(" or "),
                        self.fate("extinctionValue", is_mover)?
                    ),
                );
            }
        }
        Ok(())
    }

    fn lines(&self, endings: &mut Entries) -> Result<(), Refusal> {
        let (variant, length) = (self.variant, self.variant.number("connectN"));
        self.refuse_if(
            length > self.board.ranks.max(self.board.files).into(),
            "connectN",
            "no line of the board is so long",
        )?;
        for (key, direction) in [
            ("connectHorizontal", "same_row"),
            ("connectVertical", "same_col"),
            ("connectDiagonal", "diagonal"),
        ] {
            if length > 0 && variant.flag(key) {
                endings.add(
                    "align",
                    format!("{length} {direction} -> {}", self.fate("connectValue", true)?),
                );
            }
        }
        match variant.number("connectNxN") {
            0 => {}
            2 => {
                let pair = "own piece at \"1>\" of own piece";
                endings.add(
                    "when",
                    format!(
                        "any ({pair}) at \"1=\" of ({pair}) -> {} \"four make a square\"",
                        self.fate("connectValue", true)?
                    ),
                );
            }
            _ => return Err(variant.refuse("connectNxN", "only a square of 2 can be said")),
        }
        Ok(())
    }

    /// Repetition and lack of progress, in a game where they can come about.
    fn long_games(&self, endings: &mut Entries, can_pass: bool) -> Result<(), Refusal> {
        let variant = self.variant;
        let quiet = || self.roster.iter().flat_map(|it| &it.atoms).filter(|atom| atom.moves);
        let is_quiet = can_pass || quiet().next().is_some();
        let can_repeat = can_pass
            || variant.flag("capturesToHand")
            || quiet().flat_map(|it| &it.steps).any(|step| step[0] <= 0);
        let times = variant.number("nFoldRule");
        if times > 0 && can_repeat {
            let fate = self.fate("nFoldValue", false)?;
            self.refuse_if(
                fate != "draw" && variant.flag("nFoldValueAbsolute"),
                "nFoldValueAbsolute",
                "repetition cannot favour one colour",
            )?;
            self.refuse_if(
                fate == "draw" && self.tie()? != "draw",
                "materialCounting",
                "repetition cannot be decided by material",
            )?;
            if variant.flag("perpetualCheckIllegal") && self.has_king() {
                endings.add("perpetual_check", format!("{} -> lose", times.max(2)));
            }
            endings.add("repetition", format!("{} -> {fate}", times.max(2)));
        }
        if variant.number("nMoveRule") > 0 && is_quiet {
            endings
                .add("no_progress", format!("{} -> {}", variant.number("nMoveRule"), self.tie()?));
        }
        Ok(())
    }
}
