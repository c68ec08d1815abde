//! What the moves of one set share, as a number, and how each is made whole again.

use piecewise_runtime::native::{Cells as _, Escort, Field, HAND, PICK};

use super::masks::Targets;
use super::{Code, Words};
use crate::plan::{Plan, Strategy, is_uniform, may_leave_trail};
use crate::program::{Bits, Bool, Cells, Int, Part, Ply, State};

/// The low bits hold the origin; or for a step, what to add to the destination to find it.
const ORIGIN: i32 = 0xfff;
const STEP: u8 = 12;
const PLACEMENT: u8 = 13;
/// The victim is half way.
pub const JUMP: u8 = 14;
/// The move crosses the cell half way, or all those between its ends.
pub const CROSSES_ONE: u8 = 15;
pub const CROSSES_LINE: u8 = 16;
/// The piece's effect may add victims.
pub const BLASTS: u8 = 17;
/// The group says which type the piece has afterwards, in the bits above this.
const TYPED: u8 = 18;
/// The three bits from this hold 0, or one more than the index of the type that enters.
pub const ENTERING: u8 = 27;
/// The moves pick a cell, and the type's bits hold their answer.
const PICKING: u8 = 30;

/// Where the moves of one set begin.
pub enum Origin {
    Hand,
    Cell(Int),
    /// So many bits before they end.
    Step(i32),
}

pub fn picking(answer: u8) -> Int {
    giving(&(1 << PICKING).into(), &answer.into())
}

pub fn stepping(by: i32) -> Int {
    (-by & ORIGIN | 1 << STEP).into()
}

pub fn placing(piece: &Int) -> Int {
    giving(&(1 << PLACEMENT).into(), piece)
}

pub fn giving(group: &Int, piece: &Int) -> Int {
    group | (piece << (TYPED + 1) | 1 << TYPED)
}

impl Plan<'_> {
    /// Where a player's pieces of one type promote.
    pub(super) fn promotion_zone(&self, piece: u8, player: u8) -> Cells {
        if self.rules.promotions(piece, player).next().is_none() {
            return Cells::none();
        }
        self.layout.set(|cell| self.rules.promotes_on(piece, player, cell)).into()
    }

    /// All the cells on which a move that promotes one of the own can end.
    pub(super) fn promotion_landings(&self, words: &Words, piece: u8) -> Cells {
        let zone = self.promotion_zone(piece, words.turn);
        let may_leave = (words.pieces(&[piece]) & &zone).any();
        zone | Cells::all().when(may_leave & self.rules.piece(piece).promotes_on_leaving)
    }

    /// The same for one piece, which stands on `from`.
    pub(super) fn promotion_zone_from(&self, piece: u8, player: u8, from: &Int) -> Cells {
        let zone = self.promotion_zone(piece, player);
        Cells::all().when(zone.has(from) & self.rules.piece(piece).promotes_on_leaving) | zone
    }

    /// The cells on which a move that can promote them must.
    pub(super) fn forced_zone(&self, piece: u8, player: u8) -> Cells {
        let zones = self.rules.piece(piece).forced_zone.as_ref();
        zones.map_or(Cells::all(), |zones| self.layout.of_mask(&zones[usize::from(player)]).into())
    }
}

impl Code<'_> {
    /// The move of `group` that ends on `to`.
    pub(super) fn expand(&mut self, state: &State, group: &Int, to: &Int) -> Ply {
        self.call(signature!(Inline, "member", state, group, to), |code, state| {
            let (group, to): (Int, Int) = (code.parameter("group"), code.parameter("to"));
            let (plan, at, rules) = (code.plan, code.at(&state), code.plan.rules);
            let (has_picks, entering) =
                (rules.script.picked().is_some(), rules.entering_types().len());
            let named = (&group >> (TYPED + 1)) & if has_picks || entering > 0 { 0xff } else { -1 };
            code.return_if(group.has_bit(PICKING) & has_picks, &Ply::quiet(PICK, &to, &named));
            let placement = Ply::quiet(HAND, &to, &named);
            if !rules.has_movement() {
                return placement;
            }
            code.return_if(group.has_bit(PLACEMENT) & rules.has_placement(), &placement);
            let has_steps = !plan.using(Strategy::Steps).is_empty() || plan.jumps.is_ok();
            let only_steps =
                plan.using(Strategy::Tables).is_empty() && plan.using(Strategy::Shared).is_empty();
            let is_step = group.has_bit(STEP) & has_steps | only_steps;
            let from = code.bind("from", (&group + to.when(is_step)) & ORIGIN);
            let is_typed = (group.has_bit(TYPED) | !plan.shares_sets()) & plan.has_typed_sets();
            let found = code.guarded(!is_typed.is_everything(), 0, |code| {
                code.promoted(&state, &at.piece(&from), &to)
            });
            let piece = is_typed.select(&named, &found);
            let (piece, middle) = (code.bind("piece", piece), ((&from + &to) >> 1).only());
            let prey = if plan.takes_friends { at.occupied() } else { at.enemy() };
            let victims = if plan.jumps.is_ok() {
                middle.when(group.has_bit(JUMP))
            } else {
                (to.only() & prey).when(rules.has_captures())
            };
            let crossers = rules.pieces_where(|piece| may_leave_trail(rules, piece));
            let may_cross_line = crossers.iter().any(|&piece| plan.may_cross_line(piece));
            let line =
                code.guarded(group.has_bit(CROSSES_LINE) & may_cross_line, Cells::none(), |code| {
                    code.between(&from, &to)
                });
            let leaves_trail = piece.is_one_of(&rules.pieces_where(|piece| piece.leaves_trail));
            let crossed = (middle.when(group.has_bit(CROSSES_ONE)) | line).when(leaves_trail);
            let ply =
                Ply::of([from, to, piece, 0.into()], [code.bind("victims", victims), crossed]);
            let may_blast = group.has_bit(BLASTS) & !plan.lazy_types().is_empty();
            let struck = code.guarded(may_blast, Cells::none(), |code| code.struck(&state, &ply));
            let escort = |index: usize| Escort {
                castle: None,
                entering: index.checked_sub(1).map(|it| (it, false)),
            };
            let escorts = (0..8).map(|index| escort(index).number(rules.castles.len()) as u32);
            let escort = code.guarded(entering > 0, 0, |code| {
                code.number_at(escorts.collect(), &(&group >> ENTERING & 7))
            });
            ply.with(Part::Victims, &(ply.victims() | struck)).with(Part::Castle, &escort)
        })
    }

    /// What a move's lazy effect removes.
    fn struck(&mut self, state: &State, ply: &Ply) -> Cells {
        self.call(signature!(Apart, "struck", state, ply), |code, state| {
            let (ply, plan, at): (Ply, _, _) = (code.parameter("ply"), code.plan, code.at(&state));
            let after = code.landed(&state, &ply, &0.into());
            let (after, last_move) = (code.bind("after", after), code.last_move_of(&at, &ply));
            let struck = code.for_player(&state, |code, words| {
                code.switch_for(&at.piece(&ply.origin()), plan.lazy_types(), |code, piece| {
                    let (at, last_move, lender) =
                        (code.at(&after), last_move.clone(), piece.into());
                    let later = Words { at, last_move, lender, ..words.about(&ply.to()) };
                    Cells::union(
                        plan.lazy_effect(piece)
                            .map(|effect| code.set(&later, effect) & later.at.occupied()),
                    )
                })
            });
            struck & !code.immune(&state, &ply.origin())
        })
    }

    /// The type that a piece with no choice of promotion has once it stands on `to`.
    pub(super) fn promoted(&mut self, state: &State, piece: &Int, to: &Int) -> Int {
        let (plan, piece) = (self.plan, self.bind("piece", piece.clone()));
        self.for_player(state, |_, words| {
            let uniform = plan.rules.numbered_pieces().filter(|(_, it)| is_uniform(plan.rules, it));
            uniform.fold(piece.clone(), |found, (number, _)| {
                let Some(promoted) = plan.rules.promotions(number, words.turn).next() else {
                    return found;
                };
                let promotes =
                    piece.equals(number) & plan.promotion_zone(number, words.turn).has(to);
                promotes.select(&promoted.into(), &found)
            })
        })
    }

    /// Goes through the types that a player's `piece` can promote to.
    pub(super) fn each_promotion(
        &mut self,
        piece: u8,
        player: u8,
        write: impl FnOnce(&mut Self, &Int),
    ) {
        self.each_of(self.plan.rules.promotions(piece, player).collect(), write);
    }

    /// Goes through some numbers, with one body of code for all.
    pub(super) fn each_of(&mut self, numbers: Vec<u8>, write: impl FnOnce(&mut Self, &Int)) {
        match numbers[..] {
            [] => {}
            [only] => write(self, &only.into()),
            _ => self.count([0.into(), (numbers.len() as u32).into()], |code, index| {
                let number = code.number_at(numbers.into_iter().map(u32::from).collect(), &index);
                let number = code.bind("number", number);
                write(code, &number);
            }),
        }
    }

    /// Whether the armies let `pawn` promote to `piece`.
    pub(super) fn recruits(&mut self, state: &State, pawn: &Int, piece: &Int) -> Bool {
        let (plan, rules) = (self.plan, self.plan.rules);
        if rules.script.armies.is_empty() {
            return true.into();
        }
        let rosters = rules
            .script
            .armies
            .iter()
            .flat_map(|army| plan.types().map(|it| army.roster.contains(&it).into()));
        let (rosters, across): (Vec<u32>, _) =
            (rosters.collect(), rules.pieces_where(|piece| piece.promotes_across));
        plan.players().fold(pawn.equals(piece), |any, player| {
            // The armies are the first register.
            let army = state.number(Field::Value(player));
            let has_it =
                self.number_at(rosters.clone(), &(army * plan.types().end + piece)).equals(1);
            any | has_it & (state.turn().equals(player) | pawn.is_one_of(&across))
        })
    }

    /// Offers the legal moves among the targets of one group.
    pub(super) fn offer_tested(
        &mut self,
        state: &State,
        (group, origin): (&Int, &Origin),
        [sure, doubtful]: &Targets,
    ) {
        let safe = self.guarded(doubtful.any(), Cells::none(), |code| {
            code.call(signature!(Apart, "safe_among", state, group, doubtful), |code, state| {
                let (group, cells): (Int, Cells) =
                    (code.parameter("group"), code.parameter("cells"));
                code.gather("to", &cells, |code, to| {
                    let ply = code.expand(&state, &group, &to);
                    to.only().when(code.is_safe(&state, &ply))
                })
            })
        });
        self.offer_legal_set(state, (group, origin), sure | safe);
    }

    /// The same for one type, with a set for each promotion on the cells of `zone`.
    pub(super) fn offer_promoting(
        &mut self,
        state: &State,
        (group, origin): (&Int, &Origin),
        (piece, player): (u8, u8),
        zone: &Cells,
        targets: Targets,
    ) {
        let targets = targets.map(|cells| self.bind("targets", cells));
        self.offer_tested(
            state,
            (&giving(group, &piece.into()), origin),
            &targets.each_ref().map(|cells| cells & !(zone & self.plan.forced_zone(piece, player))),
        );
        if *zone != Bits::NONE.into() {
            self.when(((&targets[0] | &targets[1]) & zone).any(), |code| {
                code.each_promotion(piece, player, |code, promoted| {
                    let zone = zone.when(code.recruits(state, &piece.into(), promoted));
                    code.offer_tested(
                        state,
                        (&giving(group, promoted), origin),
                        &targets.each_ref().map(|cells| cells & &zone),
                    );
                });
            });
        }
    }
}
