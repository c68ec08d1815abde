//! Promotion, and what it means for the count of moves without progress.

use piecewise_compiler::betza::Atom;

use super::Translator;
use super::roster::{self, Member};
use crate::Refusal;
use crate::cells::Cells;
use crate::draft::{Draft, Entries};
use crate::setup::Guise;
use crate::types::Type;

/// How one piece promotes, if it has any targets.
struct Promotion<'a> {
    member: &'a Member,
    targets: Vec<&'a Member>,
    /// The words for its zone.
    zone: Option<String>,
    /// Whether it promotes as a pawn does, and not as a piece of shogi.
    is_pawn: bool,
    is_forced: bool,
}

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

    /// Whether an enemy's first move can cross its zone.
    fn is_zone_crossed(&self, member: &Member) -> bool {
        (0..2).any(|side| {
            member.owners[side]
                && !self.region("promotionRegion", side).is_disjoint(&self.crossed_by(1 - side))
        })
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
        let variant = self.variant;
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
        let zone = self.cells_for(member, |side| self.region("promotionRegion", side));
        let promotion = Promotion { member, targets, zone, is_pawn, is_forced };
        entries.0.extend(self.promote_line(&promotion).map(|line| ("promote", line)));
        self.forbid_en_passant(&promotion, draft)?;
        self.limit_promotions(&promotion, draft)?;
        self.bar_dead_cells(&promotion, draft);
        Ok(())
    }

    /// The cells that it can reach, but could never leave.
    fn dead_ends(&self, member: &Member, side: usize) -> Cells {
        &self.dead_cells(member, side) & &self.mobility(member, side)
    }

    fn promote_line(&self, promotion: &Promotion) -> Option<String> {
        let Promotion { member, targets, zone, is_pawn, is_forced } = promotion;
        let zone = zone.as_deref().filter(|_| !targets.is_empty())?;
        let zone = if zone == format!("rank {}", self.board.ranks) { "back_rank" } else { zone };
        let names: Vec<&str> = targets.iter().map(|it| &*it.name).collect();
        let must = self.cells_for(member, |side| {
            &self.dead_ends(member, side) & &self.region("promotionRegion", side)
        });
        let choice = match must {
            _ if *is_forced => String::new(),
            Some(cells) => format!(" optionally except on {cells}"),
            None => " optionally".into(),
        };
        let start = if *is_pawn { "" } else { "from or to " };
        Some(format!("{start}{zone} -> {}{choice}", names.join(", ")))
    }

    /// That program never promotes on a capture en passant.
    fn forbid_en_passant(&self, promotion: &Promotion, draft: &mut Draft) -> Result<(), Refusal> {
        let Promotion { member, targets, zone, is_forced, .. } = promotion;
        if targets.is_empty() || !self.is_zone_crossed(member) || !self.takes_en_passant(member)? {
            return Ok(());
        }
        self.refuse_if(
            *is_forced,
            "promotionRegionWhite",
            "a capture en passant must not end there",
        )?;
        let (name, zone) = (&member.name, zone.as_deref().unwrap_or_default());
        let landing = draft.landing();
        draft.every_move.add_explained(
            "No piece promotes as it takes en passant.",
            "require",
            format!(
                "no {name} mover on {zone} or any {name} on {landing} or no victim not on {landing}"
            ),
        );
        Ok(())
    }

    fn limit_promotions(&self, promotion: &Promotion, draft: &mut Draft) -> Result<(), Refusal> {
        let &Promotion { member, is_pawn, is_forced, .. } = promotion;
        let arrives = promotion.zone.as_ref().filter(|_| is_pawn).map(|it| format!(" on {it}"));
        let (name, arrives) = (&member.name, arrives.unwrap_or_default());
        for target in &promotion.targets {
            // A pawn's `promotedPieceType` has no limit.
            let is_free = member.kind == Type::PAWN && matches!(target.guise, Guise::Promoted(_));
            let limit = self.variant.limits.get(&target.kind);
            let Some(limit) = limit.filter(|&&it| it > 0 && !is_free) else { continue };
            self.refuse_if(
                is_forced && !is_pawn,
                "promotionLimit",
                "it does not go with `mandatoryPiecePromotion`",
            )?;
            let has_room =
                format!("no own {name} or count own {} < {limit}", self.word_for(target.kind));
            let stays = format!("no {} on {}", target.name, draft.landing());
            draft.every_move.add_explained(
                "A piece promotes only to a type of which its side has fewer than the limit.",
                "require",
                format!("previously ({has_room}) or no {name} mover{arrives} or {stays}"),
            );
        }
        Ok(())
    }

    /// It still attacks the cells that it may not go to, so this is no `keeps_to`.
    fn bar_dead_cells(&self, promotion: &Promotion, draft: &mut Draft) {
        let &Promotion { member, is_pawn, is_forced, .. } = promotion;
        let (name, can_promote) = (&member.name, !promotion.targets.is_empty());
        let barred = |side| {
            let (dead, zone) = (self.dead_ends(member, side), self.region("promotionRegion", side));
            match (can_promote, is_pawn && is_forced) {
                (true, _) => &dead - &zone,
                (false, true) => &dead | &zone,
                (false, false) => dead,
            }
        };
        if let Some(cells) = self.cells_for(member, barred).filter(|_| !member.atoms.is_empty()) {
            let promotes = can_promote.then(|| format!(" or no {name} on {}", draft.landing()));
            draft.every_move.add_explained(
                "No piece may stop where it could go no further.",
                "require",
                format!("no origin or no {name} mover on {cells}{}", promotes.unwrap_or_default()),
            );
        }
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
