//! Puts the strategies together into the functions that offer moves.

use piecewise_runtime::engine::CaptureRule;
use piecewise_runtime::native::Field;

use super::groups::{BLASTS, CROSSES_LINE, Origin, giving};
use super::masks::Masks;
use super::reach::{Actor, Seeker};
use super::{Code, Words};
use crate::plan::{Ray, Strategy, may_leave_trail};
use crate::program::{Bool, Cells, Int, List, Ply, Receiver, State, Statement};
use crate::rules::{ANY_STEP, Set};

/// With more types than this, those that the setup lacks are looked for together first.
const FEW_TYPES: usize = 8;

/// What the strategies share while they offer the moves of one position.
pub struct Offer {
    /// The own pieces that may move now.
    pub movers: Cells,
    pub only_captures: Bool,
    /// The cells on which a move is wanted.
    pub wanted: Cells,
    pub masks: Masks,
    /// A variable: the pieces that may have special moves.
    pub listed: Cells,
    /// The pieces that a lazy effect may not remove unseen.
    critical: Cells,
    /// For each type, where its pieces halt, if that is the same for all.
    halts: Vec<Option<Cells>>,
}

impl Offer {
    pub fn halts_of(&self, piece: u8) -> Cells {
        self.halts[usize::from(piece)].clone().unwrap_or(Cells::none())
    }
}

impl<'a> Code<'a> {
    /// Offers the captures that rule out all other moves, and tells whether there are any.
    pub(super) fn compulsory(&mut self, state: &State) -> Bool {
        let rules = self.plan.rules;
        if rules.capture == CaptureRule::Optional || !rules.has_captures() {
            return false.into();
        } else if self.plan.jumps.is_ok() {
            return self.jumps(state);
        } else if rules.capture == CaptureRule::Longest || !rules.preferences.is_empty() {
            let has_lost = self.has_lost_royals(state);
            self.return_if(has_lost, &Bool::from(false));
            let (movers, moves) = (self.movers(state), self.variable("moves", List::empty()));
            self.list_specials(
                state,
                [&movers, &Cells::all(), &Cells::all()],
                &true.into(),
                &moves,
            );
            self.list_placements(state, &true.into(), &moves);
            // Without preferences, single captures are left to the sets.
            let most = self.highest_priority(state, &moves);
            self.when(Int::from(1).less(&most), |code| {
                code.offer_preferred(state, &moves, &most);
                code.return_if(true, &Bool::from(true));
            });
        }
        let has_any: Bool = self.variable("has_any", false);
        self.piece_moves(state, true, Receiver::Noted(has_any.local()));
        has_any
    }

    /// Offers the captures that are not compulsory.
    pub(super) fn captures(&mut self, state: &State) {
        if self.plan.rules.capture == CaptureRule::Optional {
            self.piece_moves(state, true, Receiver::Caller);
        }
    }

    /// Offers the legal moves of pieces, chains of jumps aside.
    pub(super) fn piece_moves(&mut self, state: &State, only_captures: bool, receiver: Receiver) {
        self.run(
            signature!(Inline, "offer", state, Bool::from(only_captures)),
            receiver,
            |code, state| {
                let only_captures = code.parameter("only_captures");
                code.offer_all(&state, only_captures, None);
            },
        );
    }

    /// The same for the moves of some pieces to some cells.
    pub(super) fn moves_between(
        &mut self,
        state: &State,
        [pieces, cells]: &[Cells; 2],
        receiver: Receiver,
    ) {
        self.run(
            signature!(Apart, "offer_between", state, pieces, cells),
            receiver,
            |code, state| {
                let ends = ["pieces", "cells"].map(|name| code.parameter(name));
                code.offer_all(&state, false.into(), Some(ends));
            },
        );
    }

    fn offer_all(&mut self, state: &State, only_captures: Bool, ends: Option<[Cells; 2]>) {
        let (plan, at, may_place) = (self.plan, self.at(state), ends.is_none());
        let [pieces, cells] = ends.unwrap_or([Cells::all(), Cells::all()]);
        let is_over = self.has_lost_royals(state) | !self.may_play(state, None);
        self.when(is_over, |code| code.push(Statement::Return(None)));
        let (movers, masks) = (self.movers(state) & &pieces, self.masks(state));
        let wanted =
            self.bind("wanted", only_captures.select(&at.occupied(), &at.playable()) & &cells);
        let (listed, halts) = (self.variable("listed", Cells::none()), self.common_halts(state));
        let is_lazy = !plan.lazy_types().is_empty();
        let critical = self
            .guarded(!&only_captures & is_lazy, Cells::all(), |code| code.critical(state, &masks));
        let critical = self.bind("critical", critical);
        let mut offer = Offer { movers, only_captures, wanted, masks, listed, critical, halts };
        self.when(may_place, |code| code.placements(state, &offer));
        self.by_player(state, |code, words| code.steps(&offer, words));
        self.reaches(state, &offer, false);
        offer.masks = self.with_danger(state, &offer.masks);
        self.reaches(state, &offer, true);
        self.shared_reaches(state, &offer);
        self.castlings(state, &offer, [&pieces, &cells]);
        self.when(offer.listed.any() & plan.has_specials(), |code| {
            let moves = code.variable("moves", List::empty());
            let critical =
                if is_lazy { offer.critical.clone() } else { code.critical(state, &offer.masks) };
            let wary = offer.masks.wary_of(|_| true)
                | Cells::all().when(!offer.masks.evasions.equals(Cells::all()));
            code.list_specials(
                state,
                [&offer.listed, &critical, &wary],
                &offer.only_captures,
                &moves,
            );
            code.each("ply", &moves, |code, ply: Ply| {
                code.when(cells.has(ply.to()), |code| code.offer_legal(state, &ply));
            });
        });
    }

    /// Whether the step is one at which `piece` may be played, or any piece at all.
    pub(super) fn may_play(&mut self, state: &State, piece: Option<&Int>) -> Bool {
        let step = state.number(Field::Step);
        let plays = (0..)
            .zip(&self.plan.rules.script.steps)
            .filter_map(|(at, it): (u8, _)| Some((at, it.played()?)));
        let is_open = |(at, types): (u8, &[u8])| {
            let is_all = types.len() == self.plan.rules.pieces.len();
            step.equals(at)
                & piece.filter(|_| !is_all).map_or(true.into(), |piece| piece.is_one_of(types))
        };
        plays.map(is_open).fold(step.equals(ANY_STEP), |any, one| any | one)
            | !self.plan.shape.has_step
    }

    /// The own pieces that may move at this step.
    pub(super) fn movers(&mut self, state: &State) -> Cells {
        let (at, steps) = (self.at(state), &self.plan.rules.script.steps);
        let cases = (0..steps.len() as u8).chain([ANY_STEP]);
        let movers = self.switch_for(&state.number(Field::Step), cases, |_, step| {
            match steps.get(usize::from(step)) {
                Some(step) => at.typed(&at.own(), step.played().unwrap_or_default()),
                None => at.own(),
            }
        });
        self.bind("movers", movers)
    }

    fn common_halts(&mut self, state: &State) -> Vec<Option<Cells>> {
        let (types, limits, mut known) =
            (self.plan.types(), &self.plan.limits, Vec::<([Vec<u8>; 2], Cells)>::new());
        let halts = |piece: u8| {
            let holders =
                [false, true].map(|are_friends| limits.always_stopping(piece, are_friends));
            if !known.iter().any(|(other, _)| *other == holders) {
                let zones = self.zones(state, &holders);
                known.push((holders.clone(), self.bind("halts", zones)));
            }
            known
                .iter()
                .find(|(other, _)| *other == holders && limits.halts_alike(piece))
                .map(|it| it.1.clone())
        };
        types.map(halts).collect()
    }

    /// Offers the plain moves of the royal types that have tables of their own, or of the others.
    fn reaches(&mut self, state: &State, offer: &Offer, are_royal: bool) {
        let (plan, rules, at) = (self.plan, self.plan.rules, self.at(state));
        let mut types = plan.using(Strategy::Tables);
        types.retain(|&piece| (rules.piece(piece).is_royal && rules.has_check()) == are_royal);
        let is_common = |&piece: &u8| {
            rules.pieces.len() <= FEW_TYPES
                || rules.start.cells.iter().flatten().any(|of| of.piece == piece)
        };
        let (common, rare): (Vec<u8>, Vec<u8>) = types.into_iter().partition(is_common);
        let each = |code: &mut Self, types: &[u8]| {
            for &piece in types {
                code.by_player(state, |code, words| {
                    code.reaches_of(offer, words, piece, are_royal);
                });
            }
        };
        each(self, &common);
        self.when(at.typed(&offer.movers, &rare).any(), |code| each(code, &rare));
    }

    fn reaches_of(&mut self, offer: &Offer, words: &Words<'a>, piece: u8, is_royal: bool) {
        let (at, state) = (&words.at, &words.at.state);
        self.each("from", &at.typed_for(words.turn, &offer.movers, &[piece]), |code, from: Int| {
            let halts =
                offer.halts[usize::from(piece)].clone().unwrap_or_else(|| code.halts(state, &from));
            let (immune, halts) =
                (code.bind("immune", at.always_immune(piece)), code.bind("halts", halts));
            let critical = if code.plan.lazy_effect(piece).is_some() {
                offer.critical.clone()
            } else {
                Cells::all()
            };
            let seeker =
                Seeker { from: from.clone(), immune, halts, critical, is_attacking: false.into() };
            let is_free = code.may_set_out(words, piece, &from);
            let cells =
                code.guarded(is_free, Cells::none(), |code| code.own_moves(words, &seeker, piece));
            let cells = code.confined(&Actor::new(words, &seeker, piece), piece, &cells);
            let mobility = code.plan.mobility(piece);
            let cells = if mobility.only_passes() {
                code.offer_pass(offer, &words.about(&from), piece, &from);
                cells & !from.only() & &offer.wanted
            } else {
                let is_confined = code.plan.rules.piece(piece).confines.is_some();
                code.without_flag(offer, &from, cells, mobility.has_specials() || is_confined)
            };
            let wary = code.hazards(words, piece, &from, &cells)
                | code.forbidden_checks(words, piece)
                | offer.masks.wary_of(|&it| it == piece);
            let targets = code.targets(
                state,
                &offer.masks,
                &from,
                &(&offer.masks.is_last & is_royal),
                [cells, wary],
            );
            code.offer_from(words, &from, piece, targets);
        });
    }

    /// A pass that is a piece's one special move needs no list, which keeps the machine in its lanes.
    fn offer_pass(&mut self, offer: &Offer, words: &Words<'a>, piece: u8, from: &Int) {
        let (state, ply) = (&words.at.state, Ply::quiet(from, from, piece));
        let confines = self.all_of(words, self.plan.rules.piece(piece).confines.as_slice());
        let is_wanted = (confines & &offer.wanted).has(from) & !&offer.only_captures;
        let is_calm = offer.masks.evasions.equals(Cells::all())
            & !offer.masks.wary_of(|&it| it == piece).has(from)
            & !self.plan.rules.has_requirements()
            & !self.plan.rules.script.aftermath.changes_the_board();
        let is_legal = self.and_then(is_wanted, |code| {
            let is_sure = code.and_then(is_calm, |code| {
                let after = code.moved(state, &ply);
                let after = code.bind("after", after);
                code.is_permitted(state, &ply, &after)
            });
            code.or_else(is_sure, |code| code.is_safe(state, &ply))
        });
        self.when(is_legal, |code| code.offer_legal(state, &ply));
    }

    /// False if a slider is shut in by its own side. That is asked only where a ride is costly.
    fn may_set_out(&mut self, words: &Words, piece: u8, from: &Int) -> Bool {
        let (plan, mobility) = (self.plan, self.plan.mobility(piece));
        let slides = |ray: &Ray| {
            ray.is_simple()
                && ray.line.is_plain_slide(&plan.layout)
                && ray.end.victims == Set::ENEMIES
        };
        let is_slider = mobility.is_simple(plan.rules.piece(piece))
            && !mobility.has_specials()
            && mobility.rays().all(slides);
        if !is_slider || plan.layout.words() == 1 {
            return true.into();
        }
        let mut steps: Vec<_> =
            mobility.rays().map(|ray| words.facing().turn(ray.line.step)).collect();
        steps.sort_unstable();
        (self.offsets(from, &steps) & !words.at.friends()).any()
    }

    /// The wanted cells of a piece's reach. Its own bit, if it is there, has the piece listed.
    fn without_flag(&mut self, offer: &Offer, from: &Int, cells: Cells, may_be_set: bool) -> Cells {
        let (cells, flag) = (self.bind("cells", cells), from.only().when(may_be_set));
        self.add(&offer.listed, &cells & &flag);
        cells & !flag & &offer.wanted
    }

    fn offer_from(&mut self, words: &Words<'a>, from: &Int, piece: u8, targets: [Cells; 2]) {
        let rules = self.plan.rules;
        let crossing = i32::from(may_leave_trail(rules, rules.piece(piece))) << CROSSES_LINE;
        let blasting = i32::from(self.plan.lazy_effect(piece).is_some()) << BLASTS;
        let zone = self.plan.promotion_zone_from(piece, words.turn, from);
        self.offer_promoting(
            &words.at.state,
            (&(from | (crossing | blasting)), &Origin::Cell(from.clone())),
            (piece, words.turn),
            &zone,
            targets,
        );
    }

    /// The same for the types that share one function.
    fn shared_reaches(&mut self, state: &State, offer: &Offer) {
        let (plan, at, types) = (self.plan, self.at(state), self.plan.using(Strategy::Shared));
        let pieces = self.bind("pieces", at.typed(&offer.movers, &types));
        self.when(pieces.any(), |code| {
            let loans = code.loans(state);
            code.each("from", &pieces, |code, from: Int| {
                let cells = code.call(
                    signature!(Apart, "shared_moves", state, from; loans),
                    |code, state| {
                        let (from, loans) = (code.parameter("from"), code.loans_parameter());
                        let seeker = code.seeker(&state, &from, &Cells::none(), false);
                        code.plain_moves(&state, &seeker, loans.as_ref())
                    },
                );
                let cells = code.without_flag(offer, &from, cells, true);
                let may_be_royal = types.iter().any(|&piece| plan.rules.piece(piece).is_royal);
                let is_last_royal =
                    &offer.masks.is_last & from.equals(&offer.masks.royal) & may_be_royal;
                let targets = code.targets(
                    state,
                    &offer.masks,
                    &from,
                    &is_last_royal,
                    [cells, offer.masks.wary_of(|it| types.contains(it))],
                );
                let (targets, piece) = (
                    targets.map(|cells| code.bind("targets", cells)),
                    code.bind("piece", at.piece(&from)),
                );
                code.by_player(state, |code, words| {
                    code.switch(&piece, types.iter().copied(), |code, number| {
                        let written = plan.rules.piece(number);
                        if written.promotions.is_empty() && !written.leaves_trail {
                            code.offer_tested(
                                state,
                                (&giving(&from, &piece), &Origin::Cell(from.clone())),
                                &targets,
                            );
                        } else {
                            code.offer_from(words, &from, number, targets.clone());
                        }
                    });
                });
            });
        });
    }

    /// Adds the legal special moves of some pieces to a list. Only one that moves or removes a
    /// critical piece, or lands on a cell to be wary of, is tested.
    fn list_specials(
        &mut self,
        state: &State,
        [pieces, critical, wary]: [&Cells; 3],
        only_captures: &Bool,
        moves: &List,
    ) {
        let call =
            signature!(Apart, "legal_specials", state, pieces, critical, wary, only_captures);
        self.run(call, Receiver::Local(moves.local()), |code, state| {
            let [pieces, critical, wary]: [Cells; 3] =
                ["pieces", "critical", "wary"].map(|name| code.parameter(name));
            let (only_captures, at, loans): (Bool, _, _) =
                (code.parameter("only_captures"), code.at(&state), code.loans(&state));
            code.each("from", &pieces, |code, from: Int| {
                let is_lazy = at.typed(&at.own(), &code.plan.lazy_types()).has(&from);
                let seeker = Seeker {
                    critical: &critical | Cells::all().when(!is_lazy),
                    ..code.seeker(&state, &from, &Cells::none(), false)
                };
                let moves = code.special_moves(&state, &seeker, loans.as_ref());
                code.each("ply", &moves, |code, ply: Ply| {
                    let is_wanted = code.recruits(&state, &at.piece(&from), &ply.piece())
                        & (at.taken(&ply).any() | !&only_captures);
                    let is_doubtful = ((ply.victims() | from.only()) & &critical
                        | (ply.victims() | ply.to().only()) & &wary)
                        .any();
                    let is_legal = code.and_then(is_wanted, |code| {
                        code.or_else(!is_doubtful, |code| code.is_safe(&state, &ply))
                    });
                    code.when(is_legal, |code| code.offer(&ply));
                });
            });
        });
    }
}
