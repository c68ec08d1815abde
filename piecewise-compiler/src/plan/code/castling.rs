//! Castling. The setup fixes each pair of pieces and all their cells.

use piecewise_runtime::engine::Castle;

use super::offer::Offer;
use super::{Code, Position, Words};
use crate::plan::Plan;
use crate::plan::Recipe;
use crate::program::{Bits, Bool, Cells, Int, Part, Ply, State};
use crate::rules::Condition;

/// One way to castle, in bits.
#[derive(Clone, Copy)]
pub struct Castling<'a> {
    /// Its number in a move.
    pub number: u16,
    pub castle: &'a Castle,
    pub guard: &'a Condition,
    pub pair: Bits,
    /// The cells that must be empty, and those that the castler passes, both ends included.
    pub clear: Bits,
    pub path: Bits,
    /// Whether the partner may be shielding the cell where the castler ends.
    pub may_uncover: bool,
}

impl Castling<'_> {
    /// Those of its two cells that do not hold its pieces, unmoved.
    fn lacking(&self, at: &Position) -> Cells {
        let cells = [self.castle.from, self.castle.partner_from]
            .map(|cell| Cells::from(at.plan.layout.of([cell])));
        let strangers = self
            .castle
            .types
            .into_iter()
            .flatten()
            .zip(cells)
            .map(|(piece, cell)| !at.typed(&Cells::all(), &[piece]) & cell);
        !at.unmoved() & self.pair | Cells::union(strangers)
    }

    pub fn is_clear(&self, at: &Position) -> Bool {
        !(self.lacking(at) | at.occupied() & self.clear).any()
    }
}

impl<'a> Plan<'a> {
    pub(super) fn castlings(&self) -> impl Iterator<Item = Castling<'a>> {
        let (rules, layout, board) = (self.rules, &self.layout, &self.rules.board);
        (1..).zip(rules.castles.iter().zip(&rules.castlings)).map(|(number, (castle, rule))| {
            let &Castle { from, to, partner_from, partner_to, .. } = castle;
            let (pair, path) = (layout.of([from, partner_from]), layout.of(board.span(from, to)));
            let spans = board.span(from, partner_from).chain(board.span(partner_from, partner_to));
            let clear = (layout.of(spans) | path) & !pair;
            let step = [
                partner_from.row as i8 - from.row as i8,
                partner_from.column as i8 - from.column as i8,
            ]
            .map(i8::signum);
            let may_uncover = board.offset(partner_from, step[0], step[1]).is_some();
            Castling { number, castle, guard: &rule.before, pair, clear, path, may_uncover }
        })
    }

    /// Whether the piece that castles is royal, if that is the same in every army.
    pub(super) fn castles_a_royal(&self, castle: &Castle) -> Option<bool> {
        let [types, _] = self.rules.castlers(castle);
        let mut answers = types.into_iter().map(|piece| self.rules.piece(piece).is_royal);
        let first = answers.next()?;
        answers.all(|is_royal| is_royal == first).then_some(first)
    }
}

impl<'a> Code<'a> {
    /// The cell that a move's partner leaves and the one it comes to; none unless the move castles.
    pub(super) fn partner(&mut self, ply: &Ply) -> [Cells; 2] {
        let (layout, castles) = (&self.plan.layout, &self.plan.rules.castles);
        [false, true].map(|is_end| {
            let cell = |it: &Castle| if is_end { it.partner_to } else { it.partner_from };
            let sets = self
                .escort_table(|escort| layout.of(escort.castle.map(|index| cell(&castles[index]))));
            self.look_up(Recipe::Sets(sets), &ply.castle())
        })
    }

    /// Offers those that go from one of `pieces` to one of `cells`.
    pub(super) fn castlings(&mut self, state: &State, offer: &Offer, [pieces, cells]: [&Cells; 2]) {
        let (plan, at) = (self.plan, self.at(state));
        // A shuffled setup has too many for each to have its own test of legality.
        let are_many = !plan.rules.shuffle.is_empty();
        let mut types: Vec<u8> =
            plan.rules.castles.iter().filter_map(|it| Some(it.types?[0])).collect();
        types.sort_unstable();
        types.dedup();
        let castlers = at.typed(&at.unmoved(), &types);
        // The open ones are gathered first, so that one body of code offers them.
        for first in (0..plan.rules.castles.len()).step_by(63) {
            let open: Int = self.variable("open", 0);
            self.by_player(state, |code, words| {
                let own = (0_u8..63)
                    .zip(plan.castlings().skip(first))
                    .filter(|(_, it)| it.castle.player == words.turn);
                for alike in
                    own.collect::<Vec<_>>().chunk_by(|a, b| a.1.castle.from == b.1.castle.from)
                {
                    let from = plan.layout.bit(alike[0].1.castle.from);

                    code.when(castlers.has(from) | !are_many, |code| {
                        for (bit, castling) in alike {
                            let may_move = (offer.movers.has(from) | !plan.shape.has_step)
                                & pieces.has(from)
                                & cells.has(plan.layout.bit(castling.castle.to));
                            code.when(
                                castling.is_clear(&at) & may_move & !&offer.only_captures,
                                |code| {
                                    let is_guarded = code.holds(words, castling.guard);
                                    let is_legal = code.and_then(is_guarded, |code| {
                                        code.guarded(!are_many, true, |code| {
                                            code.is_castling_legal(
                                                words,
                                                offer,
                                                &castling.number.into(),
                                            )
                                        })
                                    });
                                    code.assign(&open, &open | is_legal.indicator() << *bit);
                                },
                            );
                        }
                    });
                }
            });
            self.each("index", &open, |code, index: Int| {
                let number = index + first as u32 + 1;
                let is_legal = code.guarded(are_many, true, |code| {
                    code.for_player(state, |code, words| {
                        code.is_castling_legal(words, offer, &number)
                    })
                });
                code.when(is_legal, |code| {
                    let ply = code.castling(&at, &number);
                    code.offer_legal(state, &ply);
                });
            });
        }
    }

    fn castling(&mut self, at: &Position, number: &Int) -> Ply {
        let (layout, castles) = (&self.plan.layout, &self.plan.rules.castles);
        let [from, to] = [false, true].map(|is_end| {
            let bits = castles.iter().map(|it| layout.bit(if is_end { it.to } else { it.from }));
            self.number_at([0].into_iter().chain(bits).collect(), number)
        });
        Ply::quiet(&from, to, at.piece(&from)).with(Part::Castle, number)
    }

    fn is_castling_legal(&mut self, words: &Words<'a>, offer: &Offer, number: &Int) -> Bool {
        let (plan, at, masks, state) = (self.plan, &words.at, &offer.masks, &words.at.state);
        let ply = self.castling(at, number);
        let known = number.constant().and_then(|number| plan.castlings().nth(number - 1));
        let [path, pair] =
            [|it: Castling| it.path, |it: Castling| it.pair].map(|cells| match &known {
                Some(castling) => cells(*castling).into(),
                None => {
                    self.look_up(Recipe::Sets(plan.castlings().map(cells).collect()), &(number - 1))
                }
            });
        let may_uncover = known.is_none_or(|castling| castling.may_uncover);
        let is_royal = (known.and_then(|castling| plan.castles_a_royal(castling.castle)))
            .map_or(at.royals(0).has(ply.origin()), Bool::from);
        let awkward = plan.checks.simple(|it| words.is_enemy(it), |it| it.is_awkward(&plan.layout));
        let is_lined = self.in_line(words, &awkward, &ply.to()).any();
        // These are left to be tested.
        let unsure: Cells = self.variable("unsure", path.when(&is_royal));
        let masks_tell = &masks.is_last & &is_royal & !masks.suspects.has(ply.origin());
        let is_barred = self.guarded(&masks_tell, false, |code| {
            let [danger, doubts] = code.perils(state, masks, &path, &pair);
            let end = ply.to().only().when(&is_lined | may_uncover);
            code.assign(&unsure, doubts & &path & !ply.origin().only() | end);
            (danger & &path).any()
        });
        let is_plain = masks_tell.is_everything() && plan.checks.are_plain(plan) && !may_uncover;
        let is_clear = self.and_then(!is_barred, |code| {
            code.or_else(!unsure.any() | is_plain, |code| code.castles_safely(state, &ply, &unsure))
        });
        let is_settled = masks_tell & !plan.rules.has_requirements() & !plan.minds_aftermath();
        self.and_then(is_clear, |code| code.or_else(is_settled, |code| code.is_safe(state, &ply)))
    }

    /// Plays the castler to each of some cells of its path, and on the last makes the whole move too.
    fn castles_safely(&mut self, state: &State, ply: &Ply, path: &Cells) -> Bool {
        self.call(signature!(Apart, "castles_safely", state, ply, path), |code, state| {
            let (ply, path): (Ply, Cells) = (code.parameter("ply"), code.parameter("path"));
            let [partner, _] = code.partner(&ply);

            code.each("cell", &path, |code, cell: Int| {
                code.count(
                    [0.into(), Int::from(1) + cell.equals(ply.to()).indicator()],
                    |code, is_whole| {
                        let step = Ply::quiet(ply.origin(), &cell, ply.piece())
                            .with(Part::Castle, &(is_whole.clone() * ply.castle()));
                        let before: State = code.variable("before", &state);
                        let crushed =
                            code.bind("crushed", (cell.only() & &partner).when(is_whole.equals(0)));
                        code.clear(&before, &crushed);
                        let after = code.guarded(
                            !cell.equals(ply.origin()) | is_whole.equals(1),
                            &state,
                            |code| code.arrived(&before, &step),
                        );
                        let after = code.bind("after", after);
                        let is_attacked = code.is_attacked(&after, &cell);
                        let is_attacked =
                            code.and_then(is_attacked, |code| code.has_check_now(&after));
                        code.return_if(is_attacked, &Bool::from(false));
                    },
                );
            });
            true.into()
        })
    }

    /// The pieces that have not moved, without the rights to castle that are dead.
    pub(super) fn live_rights(&mut self, at: &Position) -> Cells {
        let (plan, rules) = (self.plan, self.plan.rules);
        let minded = if rules.has_fixed_setup() {
            let is_minded =
                |cell| rules.at_start(cell).is_some_and(|of| rules.piece(of.piece).has_first_move);
            at.unmoved() & plan.layout.set(is_minded)
        } else {
            at.fitting(&at.unmoved(), |piece| piece.has_first_move)
        };
        let live = plan.castlings().map(|it| Cells::from(it.pair).when(!it.lacking(at).any()));
        minded | Cells::union(live)
    }
}
