//! What pieces do to one another without moving: immunity, zones and lending.

use piecewise_runtime::native::Field;

use super::{Code, Position, Words};
use crate::plan::Plan;
use crate::program::{Bool, Cells, Int, Loans, State, Statement, Value};
use crate::rules::{Lenders, Piece, Set};

impl Plan<'_> {
    /// The sets of pieces whose moves are borrowed and passed on.
    fn borrowed_sets(&self) -> impl Iterator<Item = &Set> {
        let all = self.rules.pieces.iter().flat_map(|piece| &piece.borrows);
        all.filter_map(|lenders| if let Lenders::Pieces(set) = lenders { Some(set) } else { None })
    }

    /// How many pieces with loans a position is likely to have at most.
    pub(super) fn likely_borrowers(&self) -> usize {
        let (rules, is_borrower) =
            (self.rules, |piece: u8| !self.rules.piece(piece).borrows.is_empty());
        let pieces = rules.start.cells.iter().flatten();
        let at_start =
            pieces.filter(|of| rules.script.variants(of.piece).into_iter().any(is_borrower));
        let is_placed =
            self.types().any(|piece| is_borrower(piece) && rules.piece(piece).is_placed());
        if is_placed { self.layout.cells.len().min(64) } else { at_start.count() + 4 }
    }
}

impl Position<'_> {
    /// The pieces that one of type `attacker` can never take.
    pub fn always_immune(&self, attacker: u8) -> Cells {
        let limits = &self.plan.limits;
        self.typed(&self.enemy(), &limits.always_immune(attacker, false))
            | self
                .typed(&self.friends(), &limits.always_immune(attacker, true))
                .when(self.plan.takes_friends)
    }

    /// The pieces whose immunity depends on the position.
    pub fn sometimes_immune(&self) -> Cells {
        let limits = &self.plan.limits;
        self.typed(&self.enemy(), &limits.sometimes_immune(false))
            | self
                .typed(&self.friends(), &limits.sometimes_immune(true))
                .when(self.plan.takes_friends)
    }
}

impl<'a> Code<'a> {
    /// The union of what `write` gives for each piece of these types and seats, with its words.
    pub(super) fn gather_holders(
        &mut self,
        words: &Words<'a>,
        holders: impl Fn(u8) -> Vec<u8>,
        mut write: impl FnMut(&mut Self, &Words<'a>, &'a Piece) -> Cells,
    ) -> Cells {
        let plan = self.plan;
        let each =
            plan.players().flat_map(|seat| holders(seat).into_iter().map(move |it| (seat, it)));
        let seated: Vec<Words> = plan.players().map(|seat| words.seated(seat)).collect();
        Cells::union(each.map(|(seat, piece)| {
            let words = &seated[usize::from(seat)];
            self.gather("holder", &words.pieces(&[piece]), |code, holder| {
                write(code, &words.about(&holder), plan.rules.piece(piece))
            })
        }))
    }

    /// The pieces that the one on `from`, which is the mover's, cannot take.
    pub(super) fn immune(&mut self, state: &State, from: &Int) -> Cells {
        let holders = self.plan.rules.pieces_where(|piece| piece.immune_to.is_some());
        self.call(signature!(Inline, "immune", state, from), |code, state| {
            let from: Int = code.parameter("from");
            code.for_player(&state, |code, words| {
                code.gather_holders(
                    words,
                    |_| holders.clone(),
                    |code, words, holder| {
                        let attackers =
                            code.set(words, holder.immune_to.as_ref().unwrap_or(&Set::NOTHING));
                        words.this().when(attackers.has(&from))
                    },
                )
            })
        })
    }

    /// The cells on which the piece on `from` must end a slide.
    pub(super) fn halts(&mut self, state: &State, from: &Int) -> Cells {
        let holders = self.plan.rules.pieces_where(|piece| piece.zone.is_some());
        self.call(signature!(Inline, "halts", state, from), |code, state| {
            let from: Int = code.parameter("from");
            code.for_player(&state, |code, words| {
                code.gather_holders(
                    words,
                    |_| holders.clone(),
                    |code, words, holder| {
                        Cells::union(holder.zone.iter().map(|zone| {
                            code.set(words, &zone.cells)
                                .when(code.set(words, &zone.stops).has(&from))
                        }))
                    },
                )
            })
        })
    }

    /// The zones of some enemy types and some own ones.
    pub(super) fn zones(&mut self, state: &State, [enemy, own]: &[Vec<u8>; 2]) -> Cells {
        self.for_player(state, |code, words| {
            let rules = code.plan.rules;
            let holders =
                |seat| if rules.are_allies(seat, 0) { own.clone() } else { enemy.clone() };
            code.gather_holders(words, holders, |code, words, holder| {
                Cells::union(holder.zone.iter().map(|zone| code.set(words, &zone.cells)))
            })
        })
    }

    fn has_borrowers(&self) -> bool {
        self.plan.rules.pieces.iter().any(|piece| !piece.borrows.is_empty())
    }

    /// The next parameter, if the game has loans at all.
    pub(super) fn loans_parameter(&mut self) -> Option<Loans> {
        self.has_borrowers().then(|| self.parameter("loans"))
    }

    /// The least fixed point of what the mimics borrow from one another, if there are any.
    pub(super) fn loans(&mut self, state: &State) -> Option<Loans> {
        self.has_borrowers().then(|| {
            let loans = self
                .call(signature!(Apart, "loans", state), |code, state| code.work_out_loans(&state));
            self.bind("loans", loans)
        })
    }

    fn work_out_loans(&mut self, state: &State) -> Loans {
        let loans = self.variable("loans", Loans::empty());
        let has_grown: Bool = self.variable("has_grown", false);
        // What the latest moves lend depends on no other loan.
        self.lend(state, &loans, None, &has_grown);
        self.when(self.plan.borrowed_sets().next().is_some(), |code| {
            code.push(Statement::Yield);
            code.repeat(|code| {
                // Where more loans can only mean more lenders, each may count at once.
                let negates = |set: &Set| matches!(set, Set::Not(inner) if inner.mentions(&|it| matches!(it, Set::Attacking { .. })));
                let is_monotone = !code.plan.borrowed_sets().any(|set| set.mentions(&negates));
                let known = if is_monotone { loans.clone() } else { code.variable("known", &loans) };
                code.assign(&has_grown, false);
                code.lend(state, &loans, Some(&known), &has_grown);
                code.break_if(!&has_grown);
            });
        });
        loans
    }

    /// Adds what each mimic borrows from other pieces, given the `known` loans; or with none, what
    /// it borrows from the latest moves.
    fn lend(&mut self, state: &State, loans: &Loans, known: Option<&Loans>, has_grown: &Bool) {
        let plan = self.plan;
        self.by_player(state, |code, words| {
            for (seat, (number, piece)) in plan
                .players()
                .flat_map(|seat| plan.rules.numbered_pieces().map(move |it| (seat, it)))
            {
                let words = Words { loans: known.cloned(), ..words.seated(seat) };
                let sources = || {
                    piece
                        .borrows
                        .iter()
                        .filter(|it| matches!(it, Lenders::Pieces(_)) == known.is_some())
                };
                code.each(
                    "mimic",
                    &words.pieces(&[number]).when(sources().next().is_some()),
                    |code, mimic: Int| {
                        let types = sources().fold(Int::from(0), |types, it| {
                            types | code.lenders(&words.about(&mimic), it)
                        });
                        let more = code.bind("more", types & !loans.of(&mimic.only()));
                        code.when(!more.equals(0), |code| {
                            code.push(Statement::Lend(loans.local(), [mimic.expr(), more.expr()]));
                            code.assign(has_grown, true);
                        });
                    },
                );
            }
        });
    }

    /// The types that lend their moves, a bit for each.
    pub(super) fn lenders(&mut self, words: &Words<'a>, lenders: &Lenders) -> Int {
        let (at, shape) = (&words.at, self.plan.shape);
        let lent = |slot| at.state.number(Field::Lent(slot));
        match lenders {
            Lenders::Pieces(set) => {
                let pieces = self.set(words, set) & at.occupied();
                let pieces = self.bind("lenders", pieces);
                let types: Int = self.variable("types", borrowed(words.loans.as_ref(), &pieces));
                if set.is_local() {
                    let present = self
                        .plan
                        .types()
                        .map(|piece| at.typed(&pieces, &[piece]).any().indicator() << piece);
                    return present.fold(types, |types, more| types | more);
                }
                self.each("lender", &pieces, |code, lender| {
                    code.assign(&types, &types | Int::from(1) << at.piece(&lender));
                });
                types
            }
            Lenders::Latest => lent(shape.memories - 1),
            &Lenders::LatestOf { is_own } => {
                let players = self.plan.players().filter(|&it| (it == words.player()) == is_own);
                players.fold(0.into(), |types, player| types | lent(player))
            }
        }
    }
}

/// What the pieces on `cells` have borrowed.
pub fn borrowed(loans: Option<&Loans>, cells: &Cells) -> Int {
    loans.map_or(Value::from(0), |loans| loans.of(cells))
}
