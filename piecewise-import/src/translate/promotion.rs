//! Promotion, and what it means for the count of moves without progress.

use piecewise_compiler::betza::Atom;

use super::Translator;
use super::roster::{self, Member};
use crate::Refusal;

use crate::draft::{Draft, Entries};
use crate::setup::Guise;
use crate::types::Type;

impl Translator<'_> {
    /// What it can become for one side.
    fn targets(&self, member: &Member, side: usize) -> Vec<Guise> {
        let choices = roster::choices(self.variant, member.kind, side).into_iter().flatten();
        let has_region = member.owners[side] && !self.region("promotionRegion", side).is_empty();
        choices.chain(roster::promoted(self.variant, member.kind)).filter(|_| has_region).collect()
    }

    pub fn promotes(&self, member: &Member) -> bool {
        (0..2).any(|side| !self.targets(member, side).is_empty())
    }

    /// Whether only its `owner` line keeps the other side's pawns from choosing it.
    pub fn is_promotion_of_one_side(&self, member: &Member) -> bool {
        let chooses = |pawn, side| self.targets(pawn, side).contains(&member.guise);
        self.roster
            .iter()
            .any(|pawn| pawn.owners == [true; 2] && chooses(pawn, 0) != chooses(pawn, 1))
    }

    /// That program never promotes on such a capture.
    fn takes_en_passant_in_zone(&self, member: &Member, entries: &Entries) -> bool {
        let is_crossed = |side: usize, rank: i8| {
            let behind = if side == 0 { 1 } else { -1 };
            let starts = |name, steps: i8| {
                self.region(name, 1 - side).iter().any(|cell| cell.0 == rank + steps * behind)
            };
            starts("doubleStepRegion", 1)
                || starts("tripleStepRegion", 1)
                || starts("tripleStepRegion", 2)
        };
        let overlaps = |side: usize| {
            member.owners[side]
                && self.region("promotionRegion", side).iter().any(|cell| is_crossed(side, cell.0))
        };
        entries.0.iter().any(|entry| entry.1.contains("cw[")) && (0..2).any(overlaps)
    }

    /// What it can become for either side.
    fn shared_targets(&self, member: &Member) -> Result<Vec<&Member>, Refusal> {
        let each = [0, 1].map(|side| self.targets(member, side));
        let mut targets: Vec<&Member> = Vec::new();
        for target in each.iter().flatten().filter_map(|&it| self.member(it)) {
            let is_open = |side: usize| {
                !member.owners[side] || each[side].contains(&target.guise) == target.owners[side]
            };
            self.refuse_if(
                !is_open(0) || !is_open(1),
                "promotionPieceTypesBlack",
                "one side cannot choose a piece that it has, and the other can",
            )?;
            targets.extend(targets.iter().all(|it| it.guise != target.guise).then_some(target));
        }
        Ok(targets)
    }

    pub fn promotion(
        &self,
        member: &Member,
        entries: &mut Entries,
        draft: &mut Draft,
    ) -> Result<(), Refusal> {
        let (variant, name) = (self.variant, &member.name);
        let is_pawn = self.alike(member, "promotionPawnTypes", |side| {
            roster::choices(variant, member.kind, side).is_some()
        })?;
        let targets = self.shared_targets(member)?;
        let is_both = is_pawn
            && member.kind != Type::PAWN
            && roster::promoted(variant, member.kind).is_some();
        self.refuse_if(
            is_both,
            "promotedPieceType",
            "a piece cannot also be among the `promotionPawnTypes`",
        )?;
        let is_forced = variant.flag(if is_pawn {
            "mandatoryPawnPromotion"
        } else {
            "mandatoryPiecePromotion"
        });
        let zone = |side| self.region("promotionRegion", side);
        let dead = |side| &self.dead_cells(member, side) & &self.mobility(member, side);

        if let Some(cells) = self.cells_for(member, zone).filter(|_| !targets.is_empty()) {
            let cells = if cells == format!("rank {}", self.board.ranks) {
                "back_rank".into()
            } else {
                cells
            };
            let names: Vec<&str> = targets.iter().map(|it| &*it.name).collect();
            let must = self
                .cells_for(member, |side| &dead(side) & &zone(side))
                .map(|it| format!(" except on {it}"));
            let choice = if is_forced {
                String::new()
            } else {
                format!(" optionally{}", must.unwrap_or_default())
            };
            entries.add(
                "promote",
                format!(
                    "{}{cells} -> {}{choice}",
                    if is_pawn { "" } else { "from or to " },
                    names.join(", ")
                ),
            );
        }
        if !targets.is_empty() && self.takes_en_passant_in_zone(member, entries) {
            self.refuse_if(
                is_forced,
                "promotionRegionWhite",
                "a capture en passant must not end there",
            )?;
            draft.every_move.add(
                "require",
                format!(
                    "no {name} mover on {} or any {name} on landing or no victim not on landing",
                    self.cells_for(member, zone).unwrap_or_default()
                ),
            );
        }
        for target in &targets {
            // A pawn's `promotedPieceType` has no limit.
            let is_free = member.kind == Type::PAWN && matches!(target.guise, Guise::Promoted(_));
            let Some(limit) = variant.limits.get(&target.kind).filter(|&&it| it > 0 && !is_free)
            else {
                continue;
            };
            self.refuse_if(
                is_forced && !is_pawn,
                "promotionLimit",
                "it does not go with `mandatoryPiecePromotion`",
            )?;
            let has_room =
                format!("no own {name} or count own {} < {limit}", self.word_for(target.kind));
            let arrives =
                self.cells_for(member, zone).filter(|_| is_pawn).map(|it| format!(" on {it}"));
            let (arrives, target) = (arrives.unwrap_or_default(), &target.name);
            draft.every_move.add(
                "require",
                format!(
                    "previously ({has_room}) or no {name} mover{arrives} or no {target} on landing"
                ),
            );
        }
        // It still attacks the cells that it may not go to, so this is no `keeps_to`.
        let barred = |side| match (targets.is_empty(), is_pawn && is_forced) {
            (true, true) => &dead(side) | &zone(side),
            (true, false) => dead(side),
            (false, _) => &dead(side) - &zone(side),
        };
        if let Some(cells) = self.cells_for(member, barred).filter(|_| !member.atoms.is_empty()) {
            let unless_promoted = if targets.is_empty() {
                String::new()
            } else {
                format!(" or no {name} on landing")
            };
            draft.every_move.add(
                "require",
                format!("no origin or no {name} mover on {cells}{unless_promoted}"),
            );
        }
        Ok(())
    }

    /// Says whether its moves are progress, where that is not as for a piece that promotes, or one that does not.
    pub fn progress(&self, member: &Member, entries: &mut Entries) -> Result<(), Refusal> {
        let quiet: Vec<&Atom> = member.atoms.iter().filter(|atom| atom.moves).collect();
        if self.variant.number("nMoveRule") == 0 || quiet.is_empty() {
            return Ok(());
        }
        // For such a type, a move is progress unless the piece could go straight back.
        let goes_back = |&[ahead, right]: &[i8; 2], atom: &Atom| {
            quiet.iter().any(|it| {
                !it.is_initial && it.gait == atom.gait && it.steps.contains(&[-ahead, -right])
            })
        };
        let mut moves =
            quiet.iter().flat_map(|atom| atom.steps.iter().map(|step| !goes_back(step, atom)));
        let is_listed = self.lists("nMoveRuleTypes", member)?;
        let is_always = is_listed && moves.clone().any(|is_final| is_final);
        self.refuse_if(
            is_always && !moves.all(|is_final| is_final),
            "nMoveRuleTypesWhite",
            "only some of a piece's moves would be progress",
        )?;
        let promotes = !entries.of("promote").is_empty();
        if is_always != promotes {
            entries.add("progress", if is_always { "always" } else { "promotion" });
        }
        Ok(())
    }
}
