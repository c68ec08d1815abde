//! Pieces in hand: victims join them, and placed or entering pieces leave them.

use piecewise_runtime::native::{Escort, Field};

use super::groups::{ENTERING, Origin};
use super::{Code, Position, Words};
use crate::program::{Bool, Cells, Int, Part, Ply, State};
use crate::rules::Slot;

impl Code<'_> {
    pub(super) fn is_in_hand(&self, words: &Words, piece: u8) -> Bool {
        let hand = self.plan.rules.piece(piece).hand;
        hand.map_or(true.into(), |register| !words.slot(Slot { register, seat: Some(0) }).equals(0))
    }

    /// Changes the hands in `words`, which is a variable, for a move that was made in `before`.
    pub(super) fn update_hands(&mut self, words: &Words, before: &Position, ply: &Ply) {
        let (plan, rules) = (self.plan, self.plan.rules);
        let hand = |register| words.slot(Slot { register, seat: Some(0) });
        let (hands, is_placed) = (rules.with(|piece| piece.hand), before.is_placement(ply));
        // With many hands, a branch costs less than a look at each.
        self.when(&is_placed | (hands.len() < 3), |code| {
            for &(piece, register) in
                hands.iter().filter(|(piece, _)| rules.piece(*piece).is_placed())
            {
                let is_spent = &is_placed & ply.piece().equals(piece);
                code.assign(&hand(register), hand(register) - is_spent.indicator());
            }
        });
        self.when(before.taken(ply).any() & rules.captures_to_hand, |code| {
            for &(_, register) in &hands {
                let joins = |&piece: &u8| rules.hand_of_victim(piece, words.turn) == Some(register);
                let victims = before
                    .typed(&before.taken(ply), &plan.types().filter(joins).collect::<Vec<_>>());
                let most = rules.script.register(register).most;
                code.assign(&hand(register), (hand(register) + victims.count()).at_most(most));
            }
        });
    }

    /// What `read` makes of the other pieces' part in a move.
    pub(super) fn escort_table<T>(&self, read: impl Fn(Escort) -> T) -> Vec<T> {
        let (rules, castles) = (self.plan.rules, self.plan.rules.castles.len());
        let count = Escort::count(castles, rules.entering_types().len());
        (0..count).map(|number| read(Escort::numbered(number, castles))).collect()
    }

    /// Whether a piece enters in this move.
    pub(super) fn has_entry(&self, ply: &Ply) -> Bool {
        let rules = self.plan.rules;
        Int::from(rules.castles.len() as u32).less(ply.castle())
            & !rules.entering_types().is_empty()
    }

    /// Puts the piece that enters, if any, into `state`, which is a variable.
    pub(super) fn enter(&mut self, state: &State, ply: &Ply, partner: &Cells) {
        let (rules, types, at) =
            (self.plan.rules, self.plan.rules.entering_types(), self.at(state));
        self.when(self.has_entry(ply), |code| {
            let pieces =
                code.escort_table(|it| it.entering.map_or(0, |(index, _)| types[index].into()));
            let seconds =
                code.escort_table(|it| it.entering.is_some_and(|(_, is_second)| is_second).into());
            let [piece, is_second] =
                [pieces, seconds].map(|table| code.number_at(table, &ply.castle()));
            let cell =
                code.bind("entry", is_second.equals(1).select(partner, &ply.origin().only()));
            code.add(&at.own(), &cell);
            for (bit, plane) in (0_u8..).zip(at.planes()) {
                code.add(&plane, cell.when(piece.has_bit(bit)));
            }
            code.by_player(state, |code, words| {
                for (number, register) in
                    types.iter().filter_map(|&it| Some((it, rules.piece(it).hand?)))
                {
                    let hand = state
                        .number(Field::Value(rules.script.register(register).first + words.turn));
                    code.assign(&hand, &hand - piece.equals(number).indicator());
                }
            });
        });
    }

    /// For each type that can enter, the own pieces behind which it now may.
    fn gates(&mut self, state: &State) -> Vec<Cells> {
        let rules = self.plan.rules;
        let gates =
            rules.with(|piece| piece.enters_behind.as_ref()).into_iter().map(|(piece, behind)| {
                self.call(signature!(Inline, format!("gates_{piece}"), state), |code, state| {
                    code.for_player(&state, |code, words| {
                        let is_open = code.is_in_hand(words, piece)
                            & rules.piece(piece).owners.contains(&words.turn);
                        code.set(words, behind).when(is_open)
                    })
                })
            });
        gates.collect()
    }

    /// Offers some legal moves, and the same again for each piece that can enter behind them.
    pub(super) fn offer_legal_set(
        &mut self,
        state: &State,
        (group, origin): (&Int, &Origin),
        targets: Cells,
    ) {
        let gates = if matches!(origin, Origin::Hand) { Vec::new() } else { self.gates(state) };
        let targets = if gates.is_empty() { targets } else { self.bind("legal", targets) };
        self.offer_set(group, &targets);
        for (index, gates) in (1..).zip(gates) {
            let behind = match origin {
                Origin::Cell(from) => targets.when(gates.has(from)),
                &Origin::Step(by) => &targets & gates.shifted(by),
                Origin::Hand => continue,
            };
            self.offer_set(&(group | index << ENTERING), &behind);
        }
    }

    /// The same for one move.
    pub(super) fn offer_legal(&mut self, state: &State, ply: &Ply) {
        self.offer(ply);
        let castles = self.plan.rules.castles.len();
        for (index, gates) in self.gates(state).into_iter().enumerate() {
            let [partner, perch] = self.partner(ply);
            let open = self.bind("gates", gates & !ply.to().only() & !perch);
            let left = ply.origin().only().when(!self.at(state).is_placement(ply));
            for (cell, is_second) in [(left, false), (partner, true)] {
                let number =
                    Escort { castle: None, entering: Some((index, is_second)) }.number(castles);
                self.when((cell & &open).any(), |code| {
                    code.offer(&ply.with(Part::Castle, &(ply.castle() + number as u32)));
                });
            }
        }
    }
}
