//! Placement: the open cells are one set.
//!
//! Under gravity, a column's open cell lies just above its stack if pieces are always stacked.
//! Otherwise each piece casts a shadow down its column, and the open cell is the lowest outside it.
//!
//! Clauses are tried cell by cell, unless masks can tell them or all they ask is that the piece
//! encloses a run. The cells that do are found together, by working back from the closers.

use piecewise_runtime::Board;
use piecewise_runtime::engine::{CellMask, Playable};
use piecewise_runtime::native::HAND;

use super::groups::{Origin, placing};
use super::offer::Offer;
use super::{Code, Position, Words};
use crate::plan::{Filter, Plan};
use crate::program::{Bool, Cells, Int, List, Ply, Receiver, State};
use crate::rules::{Condition, Move, Set, Stride};

/// What a placement asks to enclose, if that is all it asks of the position after it.
fn enclosure<'r>(board: &Board, rule: &'r Move) -> Option<(&'r [Stride], [&'r Set; 2])> {
    let Condition::Exists(Set::Enclosed { strides, inner, closers }) = &rule.after else {
        return None;
    };
    (inner.is_local() && closers.is_local() && !board.is_wrapped())
        .then_some((strides, [inner, closers]))
}

impl Plan<'_> {
    fn is_placed_singly(&self, rule: &Move) -> bool {
        let after = if enclosure(&self.rules.board, rule).is_some() {
            Condition::TRUE
        } else {
            rule.after.clone()
        };
        rule.removes().is_some()
            || !Filter::of(self.rules, &Move { after, ..rule.clone() }).is_set_wise()
    }
}

impl<'a> Code<'a> {
    pub(super) fn placements(&mut self, state: &State, offer: &Offer) {
        let (plan, masks) = (self.plan, &offer.masks);
        let open = self.open_cells(&self.at(state)) & &offer.wanted;
        let open = self.bind("open", open.when(plan.rules.has_placement()));
        self.by_player(state, |code, words| {
            // Types whose sets are alike share a loop.
            let mut sets: Vec<([Cells; 2], Vec<u8>)> = Vec::new();
            for (piece, rule) in
                plan.placements(words.turn).filter(|(_, rule)| !plan.is_placed_singly(rule))
            {
                let is_open =
                    code.may_play(state, Some(&piece.into())) & code.is_in_hand(words, piece);
                let is_open =
                    if rule.has_clauses() { code.bind("is_open", is_open) } else { is_open };
                let cells = code.guarded(&is_open | !rule.has_clauses(), Cells::none(), |code| {
                    code.placeable(&Words { lender: piece.into(), ..words.clone() }, rule)
                });
                let cells = (&open & cells & !code.suicides(words, rule)).when(&is_open);
                let is_wild =
                    plan.is_watched(piece) || rule.converts().is_some() && plan.has_legality();
                let mates = code.guarded(&is_open & rule.never_mates, Cells::none(), |code| {
                    code.checking_cells(words, &[piece])
                });
                let wary = masks.wary_of(|&it| it == piece);
                let doubtful = &cells & (wary | mates | Cells::all().when(is_wild));
                let targets = [cells & &masks.evasions & !&doubtful, doubtful];
                match sets.iter_mut().find(|(other, _)| *other == targets) {
                    Some((_, types)) => types.push(piece),
                    None => sets.push((targets, vec![piece])),
                }
            }
            for (targets, types) in sets {
                code.each_of(types, |code, piece| {
                    code.offer_tested(state, (&placing(piece), &Origin::Hand), &targets);
                });
            }
        });
        if plan
            .players()
            .flat_map(|player| plan.placements(player))
            .any(|(_, rule)| plan.is_placed_singly(rule))
        {
            let moves = self.variable("moves", List::empty());
            self.list_placements(state, &offer.only_captures, &moves);
            self.each("ply", &moves, |code, ply| code.offer(&ply));
        }
    }

    /// The cells that the clauses allow, of a placement that is not tried cell by cell.
    fn placeable(&mut self, words: &Words<'a>, rule: &Move) -> Cells {
        let filter = Filter::of(self.plan.rules, rule);
        let cells = self.all_of(words, &filter.origins) & self.all_of(words, &filter.landings);
        let enclosers =
            enclosure(&self.plan.rules.board, rule).map_or(Cells::all(), |(strides, sets)| {
                let sets = sets.map(|set| self.set(words, set));
                self.enclosers(words, strides, sets)
            });
        (cells & enclosers).when(self.all_hold(words, filter.guards.iter().copied()))
    }

    /// Lists the placements of one type that are tried cell by cell, before any test for check.
    fn single_placements(&mut self, state: &State, piece: u8, rule: &'a Move) -> List {
        let (moves, name) = (self.variable("placed", List::empty()), format!("placements_{piece}"));
        self.run(signature!(Apart, name, state), Receiver::Local(moves.local()), |code, state| {
            code.by_player(&state, |code, words| {
                let landings = if rule.to.mentions(&Set::is_about_this) {
                    Cells::all()
                } else {
                    code.set(words, &rule.to)
                };
                let cells =
                    (code.open_cells(&words.at) & landings).when(code.is_in_hand(words, piece));
                code.each("to", &cells, |code, to: Int| {
                    let words = Words { lender: piece.into(), ..words.about(&to) };
                    code.refine(
                        &words,
                        rule,
                        &Ply::quiet(HAND, to, piece),
                        &Cells::none(),
                        &0.into(),
                    );
                });
            });
        });
        moves
    }

    /// Adds the legal ones of every type to a list.
    pub(super) fn list_placements(&mut self, state: &State, only_captures: &Bool, moves: &List) {
        let call = signature!(Apart, "legal_placements", state, only_captures);
        self.run(call, Receiver::Local(moves.local()), |code, state| {
            let (only_captures, plan): (Bool, _) = (code.parameter("only_captures"), code.plan);
            code.by_player(&state, |code, words| {
                for (piece, rule) in
                    plan.placements(words.turn).filter(|(_, rule)| plan.is_placed_singly(rule))
                {
                    let may_play = code.may_play(&state, Some(&piece.into()));
                    code.when(may_play, |code| {
                        let moves = code.single_placements(&state, piece, rule);
                        code.each("ply", &moves, |code, ply| {
                            let is_wanted = words.at.taken(&ply).any() | !&only_captures;
                            let is_legal =
                                code.and_then(is_wanted, |code| code.is_safe(&state, &ply));
                            code.when(is_legal, |code| code.offer(&ply));
                        });
                    });
                }
            });
        });
    }

    /// Whether the player to move could take the piece on `target` with a placement.
    pub(super) fn takes_by_placing(&mut self, state: &State, target: &Int) -> Bool {
        self.call(signature!(Apart, "takes_by_placing", state, target), |code, state| {
            let (target, plan): (Int, _) = (code.parameter("target"), code.plan);
            let fresh: State = code.variable("fresh", &state);
            code.forget_last_move(&fresh);
            code.by_player(&state, |code, words| {
                for (piece, rule) in
                    plan.placements(words.turn).filter(|(_, rule)| rule.removes().is_some())
                {
                    let moves = code.single_placements(&fresh, piece, rule);
                    code.each("ply", &moves, |code, ply: Ply| {
                        code.return_if(ply.victims().has(&target), &Bool::from(true));
                    });
                }
            });
            false.into()
        })
    }

    /// The cells on which a piece can be placed.
    pub(super) fn open_cells(&mut self, at: &Position) -> Cells {
        let (layout, board) = (&self.plan.layout, self.plan.rules.board);
        if !board.gravity {
            return at.empty();
        }
        // The rows from a playable cell to the next in its column.
        let gap = if board.playable == Playable::All { 1 } else { 2 };
        let up = layout.distance([-gap, 0]);
        if self.plan.rules.is_stacked() && board.missing == CellMask::default() {
            let floor = layout.set(|cell| board.offset(cell, gap, 0).is_none());
            return (at.occupied().shifted(up) | floor) & at.empty();
        }
        let mut smear = |cells: Cells, by: i32| {
            (0..board.rows.next_power_of_two().ilog2()).fold(cells, |cells, doubling| {
                let cells = self.bind("shadow", cells);
                cells.shifted(by << doubling) | cells
            })
        };
        let clear = at.playable() & !smear(at.occupied(), -up);
        &clear & !smear(clear.shifted(up), up)
    }
}
