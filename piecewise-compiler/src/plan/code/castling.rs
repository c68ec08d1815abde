//! Castling. The setup fixes each pair of pieces and all their cells.

use piecewise_runtime::engine::Castle;

use super::offer::Offer;
use super::{Code, Position, Words};
use crate::plan::Plan;
use crate::plan::Recipe;
use crate::program::{Bits, Bool, Cells, Int, Part, Ply, State};
use crate::rules::Condition;

/// One way to castle, in bits.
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
    pub fn is_clear(&self, at: &Position) -> Bool {
        !(!at.unmoved() & self.pair | at.occupied() & self.clear).any()
    }
}

impl<'a> Plan<'a> {
    pub(super) fn castlings(&self) -> impl Iterator<Item = Castling<'a>> {
        let (rules, layout, board) = (self.rules, &self.layout, &self.rules.board);
        (1..).zip(rules.castles.iter().zip(&rules.castlings)).map(|(number, (castle, rule))| {
            let &Castle { from, to, partner_from, .. } = castle;
            let (pair, path) = (layout.of([from, partner_from]), layout.of(board.span(from, to)));
            let clear = (layout.of(board.span(from, partner_from)) | path) & !pair;
            let step = [to.row as i8 - from.row as i8, to.column as i8 - from.column as i8]
                .map(i8::signum);
            let may_uncover = board.offset(partner_from, step[0], step[1]).is_some();
            Castling { number, castle, guard: &rule.before, pair, clear, path, may_uncover }
        })
    }

    /// Whether the piece that castles is royal, if that is the same in every army.
    pub(super) fn castles_a_royal(&self, castle: &Castle) -> Option<bool> {
        let types = self.rules.script.variants(self.rules.at_start(castle.from)?.piece);
        let mut answers = types.into_iter().map(|piece| self.rules.piece(piece).is_royal);
        let first = answers.next()?;
        answers.all(|is_royal| is_royal == first).then_some(first)
    }
}

impl<'a> Code<'a> {
    /// The cell that a move's partner leaves and the one it comes to; none unless the move castles.
    pub(super) fn partner(&mut self, ply: &Ply) -> [Cells; 2] {
        let castles = &self.plan.rules.castles;
        [false, true].map(|is_end| {
            let cells =
                castles.iter().map(|it| if is_end { it.partner_to } else { it.partner_from });
            self.look_up(Recipe::Singles(cells.collect()), &ply.castle())
        })
    }

    pub(super) fn castlings(&mut self, state: &State, offer: &Offer) {
        let (plan, at) = (self.plan, self.at(state));
        if plan.rules.castles.is_empty() {
            return;
        }
        // The open ones are gathered first, so that one body of code offers them.
        for first in (0..plan.rules.castles.len()).step_by(63) {
            let open: Int = self.variable("open", 0);
            self.by_player(state, |code, words| {
                for (bit, castling) in (0_u8..63)
                    .zip(plan.castlings().skip(first))
                    .filter(|(_, it)| it.castle.player == words.turn)
                {
                    let may_move = offer.movers.has(plan.layout.bit(castling.castle.from))
                        | !plan.shape.has_step;
                    code.when(castling.is_clear(&at) & may_move & !&offer.only_captures, |code| {
                        let is_guarded = code.holds(words, castling.guard);
                        let is_legal = code.and_then(is_guarded, |code| {
                            code.is_castling_legal(words, offer, &castling)
                        });
                        code.assign(&open, &open | is_legal.indicator() << bit);
                    });
                }
            });
            self.each("index", &open, |code, index: Int| {
                let ply = code.castling(&at, &(index + first as u32 + 1));
                code.offer(&ply);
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

    fn is_castling_legal(&mut self, words: &Words<'a>, offer: &Offer, castling: &Castling) -> Bool {
        let (plan, at, masks, state) = (self.plan, &words.at, &offer.masks, &words.at.state);
        let (ply, path) = (self.castling(at, &castling.number.into()), Cells::from(castling.path));
        let is_royal = plan
            .castles_a_royal(castling.castle)
            .map_or(at.royals(0).has(ply.origin()), Bool::from);
        let awkward = plan.checks.simple(|it| it != words.turn, |it| it.is_awkward(&plan.layout));
        let is_lined = self.in_line(words, &awkward, &ply.to()).any();
        // These are left to be tested.
        let unsure: Cells = self.variable("unsure", path.when(&is_royal));
        let masks_tell = &masks.is_last & &is_royal & !masks.suspects.has(ply.origin());
        let is_barred = self.guarded(&masks_tell, false, |code| {
            let [danger, doubts] = code.perils(state, masks, &path, &castling.pair.into());
            let end = ply.to().only().when(&is_lined | castling.may_uncover);
            code.assign(&unsure, doubts & &path & !ply.origin().only() | end);
            (danger & &path).any()
        });
        let is_plain =
            masks_tell.is_everything() && plan.checks.are_plain(plan) && !castling.may_uncover;
        let is_clear = self.and_then(!is_barred, |code| {
            code.or_else(!unsure.any() | is_plain, |code| code.castles_safely(state, &ply, &unsure))
        });
        let is_settled = masks_tell & !plan.rules.has_requirements();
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
                        let after = code.guarded(!cell.equals(ply.origin()), &state, |code| {
                            code.moved(&before, &step)
                        });
                        let after = code.bind("after", after);
                        let is_attacked = code.is_attacked(&after, &cell);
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
        let minded = if rules.script.armies.is_empty() {
            let is_minded =
                |cell| rules.at_start(cell).is_some_and(|of| rules.piece(of.piece).has_first_move);
            at.unmoved() & plan.layout.set(is_minded)
        } else {
            at.fitting(&at.unmoved(), |piece| piece.has_first_move)
        };
        let live =
            plan.castlings().map(|it| Cells::from(it.pair).when(!(!at.unmoved() & it.pair).any()));
        minded | Cells::union(live)
    }
}
