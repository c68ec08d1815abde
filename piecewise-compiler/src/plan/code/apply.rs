//! What a move does to a state. There is one way to play every move of every game.

use piecewise_runtime::native::{ANSWER, Field};

use super::powers::borrowed;
use super::{Code, Words};
use crate::plan::may_jump_on;
use crate::program::{Bool, Cells, Int, Ply, State, Typed, Value};
use crate::rules::{Pattern, Piece};

impl Code<'_> {
    /// The state after a move, at the next decision.
    pub(super) fn apply(&mut self, state: &State, ply: &Ply) -> State {
        if self.plan.rules.has_phases() {
            return self.apply_in_phase(state, ply);
        }
        let is_pass = ply.origin().equals(ANSWER) & self.plan.rules.script.pass.is_some();
        self.when(is_pass, |code| {
            let next = code.skip(state);
            code.return_if(true, &next);
        });
        let next = self.moved(state, ply);
        let next = self.variable("next", next);
        self.end_turn(&next, true);
        next
    }

    /// The state after a piece's move, before what follows every move.
    pub(super) fn arrived(&mut self, state: &State, ply: &Ply) -> State {
        self.call(signature!(Inline, "moved", state, ply), |code, state| {
            let (ply, plan, at): (Ply, _, _) = (code.parameter("ply"), code.plan, code.at(&state));
            let is_placed = at.is_placement(&ply);
            let is_borrower =
                at.fitting(&at.own(), |piece| !piece.borrows.is_empty()).has(ply.origin());
            let borrowed =
                code.guarded(is_borrower & !&is_placed & (plan.shape.memories > 0), 0, |code| {
                    borrowed(code.loans(&state).as_ref(), &ply.origin().only())
                });
            let next = code.landed(&state, &ply, &borrowed);
            let next: State = code.variable("next", next);
            code.assign(&next.turn(), state.turn());
            let converts = plan.rules.pieces.iter().any(|piece| piece.converts().is_some());
            code.when(&is_placed & converts, |code| {
                code.by_player(&state, |code, words| {
                    code.switch(
                        &ply.piece(),
                        plan.placements(words.turn).map(|it| it.0),
                        |code, piece| {
                            let Some(set) = plan.rules.piece(piece).converts() else { return };
                            let (last_move, at) = (code.last_move_of(&at, &ply), code.at(&next));
                            let cells =
                                code.set(&Words { at, last_move, ..words.about(&ply.to()) }, set);
                            let cells = cells & !code.immune(&next, &ply.to());
                            code.convert(&next, cells);
                        },
                    );
                });
            });
            let is_of =
                |fits: &dyn Fn(&Piece) -> bool| at.fitting(&at.own(), fits).has(ply.origin());
            let promoters = code
                .plan
                .rules
                .numbered_pieces()
                .filter(|(_, it)| !it.always_progresses() && !it.promotions.is_empty());
            let promotes =
                promoters.fold(is_of(&Piece::always_progresses), |any, (number, piece)| {
                    any | is_of(&|other| other.name == piece.name) & !ply.piece().equals(number)
                });
            code.tick(
                &next,
                &((ply.victims().any() | is_placed | code.has_entry(&ply)).indicator()
                    | promotes.indicator()),
            );
            next
        })
    }

    /// The same, before anything is converted. `borrowed` is what the piece has on loan.
    pub(super) fn landed(&mut self, state: &State, ply: &Ply, borrowed: &Int) -> State {
        self.call(signature!(Inline, "landed", state, ply, borrowed), |code, state| {
            let (ply, borrowed): (Ply, Int) = (code.parameter("ply"), code.parameter("borrowed"));
            let (plan, at, rules) = (code.plan, code.at(&state), code.plan.rules);
            let next: State = code.variable("next", &state);
            let (after, is_placed) = (code.at(&next), at.is_placement(&ply));
            let victims = ply.victims().when(rules.has_captures());
            let lifted = code.bind("lifted", ply.origin().only().when(!&is_placed));
            let gone = code.bind("gone", &lifted | &victims);
            code.remove(
                &after.own(),
                if plan.takes_friends || plan.has_blasts { &gone } else { &lifted },
            );
            plan.players().skip(1).for_each(|seat| code.remove(&after.side(seat), &victims));
            after.planes().iter().for_each(|plane| code.remove(plane, &gone));

            let is_pass = at.is_pass(&ply);
            let [partner, perch] = code.partner(&ply);
            let left = code.bind("left", gone.when(!&is_pass));
            code.when(!ply.castle().equals(0) & !rules.castles.is_empty(), |code| {
                code.assign(&after.own(), after.own() & !&partner | &perch);
                for (before, plane) in at.planes().into_iter().zip(after.planes()) {
                    code.assign(&plane, &plane & !&partner | perch.when((before & &partner).any()));
                }
                code.forget(&next, &partner);
            });
            let cell = code.bind("cell", ply.to().only().when(!at.loses_mover(&ply)));
            code.add(&after.own(), &cell);
            for (bit, plane) in (0_u8..).zip(after.planes()) {
                code.add(&plane, cell.when(ply.piece().has_bit(bit)));
            }
            code.enter(&next, &ply, &partner);
            code.leave_trail(&next, &ply, &left);

            code.by_player(&state, |code, words| {
                let words = Words { at: after.clone(), ..words.clone() };
                code.update_hands(&words, &at, &ply);
                let needs = rules.script.needs;
                let slots = [
                    needs.latest_of_each.then_some(words.turn),
                    needs.latest.then(|| plan.shape.memories - 1),
                ];
                for slot in slots.into_iter().flatten() {
                    let lenders = rules
                        .pieces_where(Piece::can_lend)
                        .iter()
                        .map(|it| 1_i64 << it)
                        .fold(0, |all, it| all | it);
                    let types = (Int::from(1) << at.piece(&ply.origin()) | &borrowed) & lenders;
                    let lent = next.number(Field::Lent(slot));
                    code.assign(&lent, (&is_placed | &is_pass).select(&lent, &types));
                }
            });
            next
        })
    }

    /// Drops the rights and trails of the pieces that have `left`, and notes the move's own trail.
    fn leave_trail(&mut self, state: &State, ply: &Ply, left: &Cells) {
        let (shape, crossed) = (self.plan.shape, state.set(Field::Crossed(0)));
        let crosser = state.number(Field::Crosser(0));
        if shape.trails == 1 && shape.players == 2 && !shape.has_step {
            // The one trail is the enemy's, and so has expired.
            self.forget_rights(state, left);
            self.assign(&crossed, ply.crossed());
            self.assign(&crosser, ply.to().when(ply.crossed().any()));
            return;
        }
        self.forget(state, left);
        self.expire_trail(state);
        self.when(ply.crossed().any() & (shape.trails > 0), |code| {
            code.assign(&crossed, ply.crossed());
            code.assign(&crosser, ply.to());
        });
    }

    fn forget_rights(&mut self, state: &State, cells: &Cells) {
        self.when(self.plan.shape.has_unmoved, |code| {
            code.remove(&state.set(Field::Unmoved), cells);
        });
    }

    /// Drops the rights and the trails of the pieces on `cells`.
    pub(super) fn forget(&mut self, state: &State, cells: &Cells) {
        self.forget_rights(state, cells);
        (0..self.plan.shape.trails).for_each(|slot| self.drop_trail_of(state, slot, cells));
    }

    fn drop_trail_of(&mut self, state: &State, slot: u8, pieces: &Cells) {
        let is_gone = pieces.has(state.number(Field::Crosser(slot)));
        self.drop_trail(state, slot, is_gone);
    }

    fn drop_trail(&mut self, state: &State, slot: u8, is_gone: Bool) {
        let (crossed, crosser) =
            (state.set(Field::Crossed(slot)), state.number(Field::Crosser(slot)));
        let stays = self.bind("stays", !is_gone);
        self.assign(&crossed, crossed.when(&stays));
        self.assign(&crosser, crosser.when(stays));
    }

    /// Between two players, only the first move of a turn can use the enemy's trail.
    fn expire_trail(&mut self, state: &State) {
        if self.plan.shape.players == 2 && self.plan.shape.trails > 0 {
            self.drop_trail_of(state, 0, &!state.own());
        }
    }

    /// Takes pieces off the board.
    pub(super) fn clear(&mut self, state: &State, cells: &Cells) {
        let at = self.at(state);
        self.forget(state, cells);
        let sides = self.plan.players().map(|seat| at.side(seat));
        sides.chain(at.planes()).for_each(|set| self.remove(&set, cells));
    }

    /// Gives pieces to the player whose turn it is.
    pub(super) fn convert(&mut self, state: &State, cells: Cells) {
        let at = self.at(state);
        let cells = self.bind("converted", cells & at.others(0));
        self.forget(state, &cells);
        self.plan.players().skip(1).for_each(|seat| self.remove(&at.side(seat), &cells));
        self.add(&at.own(), cells);
    }

    /// Counts a move, whose `progress` is 0 or 1. Only the first of a turn adds to the quiet ones.
    fn tick(&mut self, state: &State, progress: &Int) {
        let (shape, count) = (self.plan.shape, state.number(Field::QuietMoves));
        let is_first =
            state.number(Field::Step).equals(self.plan.rules.script.opener()) | !shape.has_step;
        let more = (&count + is_first.indicator()).at_most(u16::MAX);
        // A mask, since LLVM turns a choice here into a branch that is hard to predict.
        self.when(shape.has_clock, |code| code.assign(&count, more & (progress - 1)));
    }

    /// What a pass does, short of ending the turn.
    pub(super) fn idle(&mut self, state: &State) {
        let previous: Option<State> =
            self.has_conclusion().then(|| self.variable("previous", state));
        self.forget_last_move(state);
        self.expire_trail(state);
        self.tick(state, &0.into());
        if let Some(previous) = previous {
            self.conclude(state, &previous, &self.at(state).last_move(false), &true.into());
        }
    }

    /// `has_moved` tells that a move has just been made, and so left no trail but its own.
    pub(super) fn end_turn(&mut self, state: &State, has_moved: bool) {
        self.pass_turn(state, has_moved);
        let round = state.number(Field::Round);
        let next = (&round + state.turn().equals(0).indicator()).at_most(u16::MAX);
        self.when(self.plan.shape.has_clock, |code| code.assign(&round, next));
    }

    /// The same position with the next player to move.
    pub(super) fn passed(&mut self, state: &State) -> State {
        self.call(signature!(Inline, "passed", state), |code, state| {
            let next: State = code.variable("next", &state);
            code.assign(&next.turn(), state.turn());
            code.pass_turn(&next, false);
            next
        })
    }

    /// A trail lasts until its owner's turn comes round.
    fn pass_turn(&mut self, state: &State, has_moved: bool) {
        let shape = self.plan.shape;
        self.rotate((0..shape.players).map(|seat| state.set(Field::Side(seat))));
        let previous = state.set(Field::Side(shape.players - 1));
        let neutral = self.at(state).fitting(&previous, |piece| piece.is_neutral);
        let neutral = self.bind("neutral", neutral);
        self.remove(&previous, &neutral);
        self.add(&state.own(), neutral);
        if shape.has_last_move {
            self.rotate((0..shape.players).map(|seat| state.set(Field::VictimSide(seat))));
        }
        self.rotate((0..shape.trails).map(|slot| state.set(Field::Crossed(slot))));
        self.rotate((0..shape.trails).map(|slot| state.number(Field::Crosser(slot))));
        match (shape.trails, shape.players) {
            (0, _) => {}
            (_, 2) if has_moved => {}
            (_, 2) => self.drop_trail_of(state, 0, &state.own()),
            _ => self.drop_trail(state, 0, true.into()),
        }
        let next = state.turn() + 1;
        let next = if shape.players.is_power_of_two() {
            next & (shape.players - 1)
        } else {
            next.when(next.less(shape.players))
        };
        self.assign(&state.turn(), next);
    }

    /// Gives each field the value of the next.
    fn rotate<T: Typed>(&mut self, fields: impl Iterator<Item = Value<T>>) {
        let fields: Vec<Value<T>> = fields.collect();
        if let [first, .., last] = &fields[..] {
            let first = self.bind("first", first.clone());
            fields.windows(2).for_each(|pair| self.assign(&pair[0], &pair[1]));
            self.assign(last, first);
        }
    }

    /// Whether a trail is one that nobody but the player to move could use.
    fn has_fresh_trail(&mut self, state: &State) -> Bool {
        let shape = self.plan.shape;
        let is_enemy = !state.own().has(state.number(Field::Crosser(0))) | !shape.has_step;
        self.may_play(state, None) & is_enemy & (shape.players == 2 && shape.trails > 0)
    }

    pub(super) fn without_trail(&mut self, state: &State) -> State {
        let (next, is_fresh): (State, _) =
            (self.variable("next", state), self.has_fresh_trail(state));
        self.when(!is_fresh.is_nothing(), |code| code.drop_trail(&next, 0, is_fresh));
        next
    }

    /// Forgets dead rights to castle, and a trail that no piece is placed to use.
    pub(super) fn tidy(&mut self, state: &State, moved: &Cells) -> State {
        let (plan, at, next): (_, _, State) =
            (self.plan, self.at(state), self.variable("next", state));
        let rights = self.live_rights(&at);
        let pairs = Cells::union(plan.castlings().map(|castling| castling.pair.into()));
        let may_be_dead = (moved & pairs).any()
            | moved.equals(Cells::all())
            | !plan.rules.script.armies.is_empty();
        self.when(may_be_dead & plan.shape.has_unmoved, |code| {
            code.assign(&next.set(Field::Unmoved), rights);
        });
        let is_fresh = self.has_fresh_trail(state);
        // On one word, looking costs less than a branch that is hard to predict.
        self.when(is_fresh & (at.trails().any() | (plan.layout.words() == 1)), |code| {
            let users = code.for_player(state, |code, words| {
                Cells::union(plan.rules.numbered_pieces().map(|(number, piece)| {
                    let asks = |pattern: &&Pattern| {
                        pattern.legs().iter().any(|leg| leg.crossers().next().is_some())
                    };
                    let notations = piece.moves.iter().filter_map(|rule| rule.notation());
                    let patterns =
                        notations.flat_map(|it| it.patterns.iter().chain(&it.exceptions));
                    let origins =
                        Cells::union(patterns.filter(asks).map(|it| code.walk_origins(words, it)));
                    let is_unknown = piece.is_mimic() || may_jump_on(plan.rules, piece);
                    words.pieces(&[number]) & (origins | Cells::all().when(is_unknown))
                }))
            });
            code.drop_trail(&next, 0, !users.any());
        });
        next
    }
}
