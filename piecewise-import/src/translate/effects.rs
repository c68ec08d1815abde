//! What follows each move, which moves are compulsory or forbidden, and passing.

use std::collections::BTreeSet;

use super::roster::Member;
use super::royalty::Royalty;
use super::{Translator, misread};
use crate::Refusal;
use crate::draft::Draft;
use crate::types::Type;

impl Translator<'_> {
    pub fn effects(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let variant = self.variant;
        if variant.flag("blastOnCapture") {
            self.blast(draft)?;
        }
        let (why, flip) = ("Neighbours change sides.", "convert enemy piece within 1 of mover");
        match variant.text("flipEnclosedPieces") {
            "none" | "reversi" => {}
            "ataxx" => draft.every_move.add_explained(why, "do", flip),
            "quadwrangle" => draft.every_move.add_explained(
                why,
                "do",
                format!("{flip} if any origin or any own piece within 1 of mover"),
            ),
            _ => {
                return Err(variant.refuse(
                    "flipEnclosedPieces",
                    "Fairy-Stockfish itself has no such way to turn pieces over",
                ));
            }
        }
        self.refuse_if(
            (self.has_royals() || variant.flag("blastOnCapture"))
                && variant.text("flipEnclosedPieces") != "none",
            "flipEnclosedPieces",
            "it does not go with royal pieces or blasts",
        )?;
        if variant.flag("mustCapture") {
            draft.rules.add("capture", "mandatory");
        }
        self.checks(draft)?;
        self.passes(draft)
    }

    fn blast(&self, draft: &mut Draft) -> Result<(), Refusal> {
        self.refuse_if(
            self.has_king(),
            "blastOnCapture",
            "it does not go with a `king`; inherit from `atomic` to have one",
        )?;
        self.refuse_if(
            self.variant.limits.values().any(|&limit| limit > 0),
            "promotionLimit",
            "it does not go with `blastOnCapture`",
        )?;
        let immune = self.variant.types("blastImmuneTypes");
        self.refuse_if(
            immune.contains(&Type::ANY),
            "blastImmuneTypes",
            "it takes letters, and not `*`",
        )?;
        self.refuse_if(
            self.has_royals() && self.roster.iter().any(|it| immune.contains(&it.kind)),
            "blastImmuneTypes",
            "Fairy-Stockfish overlooks it when it guards a royal piece",
        )?;
        let sparing = |types: &[Type]| {
            let types: BTreeSet<Type> = types.iter().copied().collect();
            let present = types.iter().filter(|&&kind| self.members_of(kind).next().is_some());
            present.map(|&kind| [" not ", &self.word_for(kind)].concat()).collect::<String>()
        };
        let (mover, others) = (sparing(immune), sparing(&[immune, &[Type::PAWN]].concat()));
        let mover = if mover.is_empty() {
            "mover".into()
        } else {
            format!("{} piece{mover}", draft.landing())
        };
        draft.every_move.add_explained(
            "A capture is a blast.",
            "do",
            format!("remove {mover}, piece{others} within 1 of mover if any victim"),
        );
        if let Some(royal) = self.roster.iter().find(|it| self.royalty(it) == Ok(Royalty::Sole)) {
            self.refuse_if(
                royal.owners != [true; 2],
                "blastOnCapture",
                "both sides must have the same royal piece",
            )?;
            let name = self.word_for(royal.kind);
            let why = "Nobody may blow up their own royal piece.";
            draft.every_move.add_explained(why, "require", format!("any own {name}"));
            draft.rules.add("check", format!("if any enemy {name} not within 1 of own {name}"));
        }
        Ok(())
    }

    /// To that program only an attack on a `king` is a check.
    fn checks(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let variant = self.variant;
        let has_others = self
            .roster
            .iter()
            .any(|it| it.kind != Type::KING && self.royalty(it) != Ok(Royalty::None));
        let minds = |key: &str, usual: bool| {
            let applies = variant.flag(key) != usual && self.has_king();
            self.refuse_if(
                applies && has_others,
                key,
                "it does not go with `extinctionPseudoRoyal`",
            )
            .map(|()| applies)
        };
        // It looks for a check outwards from the king, which misjudges these pieces.
        let misleads = |it: &Member| {
            let is_confined =
                |side| !self.mobility(it, side).is_superset(&self.board.cells) && it.owners[side];
            match it.kind {
                Type::KING => it.atoms.iter().any(misread::is_one_sided),
                kind => kind.key() == "janggiCannon" || (0..2).any(is_confined),
            }
        };
        for (key, usual) in [("checking", true), ("dropChecks", true), ("checkCounting", false)] {
            self.refuse_if(
                minds(key, usual)? && self.roster.iter().any(misleads),
                key,
                "Fairy-Stockfish misjudges checks by a `janggiCannon`, a piece with a `mobilityRegion`, and a king that hops or is lame",
            )?;
        }
        if minds("checking", true)? {
            draft.every_move.add_explained(
                "No move may give check.",
                "require",
                "not enemy in_check",
            );
        } else if minds("dropChecks", true)? && variant.flag("pieceDrops") {
            draft.every_move.add_explained(
                "No drop may give check.",
                "require",
                "any origin or not enemy in_check",
            );
        }
        self.refuse_if(
            self.variant.flag("checkCounting") && !self.has_king(),
            "checkCounting",
            "it needs a `king`",
        )?;
        if minds("checkCounting", false)? {
            let [white, black] = self.setup.checks.unwrap_or([1; 2]);
            self.refuse_if(
                white != black || !(1..10).contains(&white),
                "startFen",
                "both sides must need as many checks, from 1 to 9",
            )?;
            draft.counters.add("checks", format!("{white} of 0..{white}"));
            draft.every_move.add_explained(
                "Each side counts down the checks that it must give.",
                "do",
                "subtract 1 from own checks if enemy in_check",
            );
            draft.notation.add("counter", "checks");
        }
        minds("perpetualCheckIllegal", false)?;
        let pawn = self.roster.iter().find(|it| it.kind.key() == "shogiPawn" && self.is_held(it));
        if let Some(pawn) = pawn.filter(|_| minds("shogiPawnDropMateIllegal", false) == Ok(true)) {
            let why = "A pawn may be dropped with mate, but that loses.";
            draft.counters.add("dropped_check", "0 of 0..1");
            draft.every_move.add_explained(why, "do", "set enemy dropped_check to 0");
            draft.every_move.add(
                "do",
                format!(
                    "set own dropped_check to 1 if mover is {} and no origin and enemy in_check",
                    pawn.name
                ),
            );
        }
        Ok(())
    }

    fn passes(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let both = |name: &str| {
            let [white, black] = [0, 1].map(|side| self.variant.flag(&super::sided(name, side)));
            self.refuse_if(
                white != black,
                &super::sided(name, usize::from(black)),
                "both sides must pass alike",
            )
            .map(|()| white)
        };
        let condition = match (both("passOnStalemate")?, both("pass")?) {
            (false, false) => return Ok(()),
            (true, _) => "if own stuck and any own piece",
            (false, true) => "if any own piece",
        };
        draft.phase.add("play", "own piece");
        draft.phase.add("pass", condition);
        Ok(())
    }
}
