//! Turns the sets of the rules into sets of the program. Each holds only playable cells.

use piecewise_runtime::engine::Facing;
use piecewise_runtime::native::{Field, HAND};

use super::position::of_types;
use super::{Code, Position};
use crate::budget::spend;
use crate::plan::{Line, Recipe};
use crate::program::{Bool, Cells, Int, Loans, Ply, State};
use crate::rules::{Set, Stride, World};

/// What the words of one rule refer to.
#[derive(Clone)]
pub struct Words<'a> {
    pub at: Position<'a>,
    /// The player to move.
    pub turn: u8,
    /// How many places after that player `own` sits.
    pub seat: u8,
    pub this: Option<Int>,
    pub last_move: LastMove,
    /// In `every_move`: the state before the move.
    pub previous: Option<State>,
    pub lender: Int,
    /// Present while they are being worked out.
    pub loans: Option<Loans>,
    /// For an ending: whether the player to move has no move.
    pub is_stuck: Bool,
    /// Whether the rule is the requirement of `this`.
    pub is_requirement: bool,
}

/// The move that `mover`, `victim` and `origin` speak of.
#[derive(Clone)]
pub struct LastMove {
    pub origins: Cells,
    pub mover: Cells,
    /// The type that the mover had.
    pub piece: Int,
    pub was_unmoved: Bool,
    /// The victims of each side, and their planes, which may hold other pieces too.
    pub victims: Vec<Cells>,
    pub planes: Vec<Cells>,
    pub is_stored: bool,
}

impl<'a> Position<'a> {
    pub fn words(&self, turn: u8) -> Words<'a> {
        Words {
            at: self.clone(),
            turn,
            seat: 0,
            this: None,
            last_move: self.last_move(self.plan.shape.has_last_move),
            previous: None,
            lender: 0.into(),
            loans: None,
            is_stuck: false.into(),
            is_requirement: false,
        }
    }

    /// The move that the state remembers, or else none at all.
    pub fn last_move(&self, is_stored: bool) -> LastMove {
        let (shape, state) = (self.plan.shape, &self.state);
        let set = |field| state.set(field).when(is_stored);
        let number = |field| state.number(field).when(is_stored);
        LastMove {
            origins: set(Field::Origins),
            mover: set(Field::Mover),
            piece: number(Field::MoverPiece),
            was_unmoved: number(Field::MoverWasUnmoved).equals(1),
            victims: (0..shape.players).map(Field::VictimSide).map(set).collect(),
            planes: (0..shape.planes).map(Field::VictimPlane).map(set).collect(),
            is_stored,
        }
    }

    pub fn is_placement(&self, ply: &Ply) -> Bool {
        let rules = self.plan.rules;
        ply.origin().equals(HAND) & rules.has_placement() | !rules.has_movement()
    }

    /// Whether a piece stays where it is, and does nothing.
    pub fn is_pass(&self, ply: &Ply) -> Bool {
        let rules = self.plan.rules;
        let mut moves = rules.pieces.iter().flat_map(|it| &it.moves);
        let may_pass = moves.any(|it| it.notation().is_some_and(|it| it.can_pass));
        let may_castle = rules.castles.iter().any(|castle| castle.from == castle.to);
        ply.origin().equals(ply.to())
            & !ply.victims().when(rules.has_captures()).any()
            & may_pass
            & (ply.castle().equals(0) | !may_castle)
    }

    /// The cell by which a move's victims name the piece that makes it.
    pub fn mover_cell(&self, ply: &Ply) -> Cells {
        self.is_placement(ply).select(&ply.to(), &ply.origin()).only()
    }

    /// The victims of a move. A piece that removes itself is not one.
    pub fn taken(&self, ply: &Ply) -> Cells {
        ply.victims() & !self.mover_cell(ply).when(self.plan.has_blasts)
    }

    pub fn loses_mover(&self, ply: &Ply) -> Bool {
        (ply.victims() & self.mover_cell(ply).when(self.plan.has_blasts)).any()
    }
}

impl Words<'_> {
    /// The player whom `own` means.
    pub fn player(&self) -> u8 {
        (self.turn + self.seat) % self.at.plan.shape.players
    }

    /// Whether `player` is in another team than the one to move.
    pub fn is_enemy(&self, player: u8) -> bool {
        !self.at.plan.rules.are_allies(player, self.turn)
    }

    /// The words of `every_move`, once a move has led from this position to `state`.
    pub fn leading_to(&self, state: &State, last_move: &LastMove) -> Self {
        let at = Position { state: state.clone(), ..self.at };
        Self {
            at,
            last_move: last_move.clone(),
            previous: Some(self.at.state.clone()),
            ..self.clone()
        }
    }

    pub fn facing(&self) -> Facing {
        self.at.plan.rules.player(self.player()).facing()
    }

    pub fn seated(&self, seat: u8) -> Self {
        Self { seat, ..self.clone() }
    }

    /// The words of `player`'s rules.
    pub fn of_player(&self, player: u8) -> Self {
        let players = self.at.plan.shape.players;
        self.seated((player + players - self.turn) % players)
    }

    /// The words of the piece on `bit`.
    pub fn about(&self, bit: &Int) -> Self {
        Self { this: Some(bit.clone()), ..self.clone() }
    }

    /// Own pieces of these types.
    pub fn pieces(&self, types: &[u8]) -> Cells {
        self.at.typed_for(self.player(), &self.at.side(self.seat), types)
    }

    pub fn this(&self) -> Cells {
        self.this.as_ref().map_or(Cells::none(), Int::only)
    }

    /// The pieces of each side in a world.
    fn sides(&self, world: World) -> Vec<Cells> {
        let seats = self.at.plan.players();
        match world {
            World::Board => seats.map(|seat| self.at.side(seat)).collect(),
            World::Mover => seats.map(|seat| self.last_move.mover.when(seat == 0)).collect(),
            World::Victims => self.last_move.victims.clone(),
        }
    }

    fn planes(&self, world: World) -> Vec<Cells> {
        if world == World::Board { self.at.planes() } else { self.last_move.planes.clone() }
    }

    /// A plain word about pieces.
    fn word(&self, set: &Set, world: World) -> Cells {
        let (sides, last_move) = (self.sides(world), &self.last_move);
        let everyone = Cells::union(sides.clone());
        match (set, world) {
            (&Set::Side(_, is_own), _) => {
                let wanted = (0..)
                    .zip(sides)
                    .filter(|&(seat, _)| self.at.plan.rules.are_allies(seat, self.seat) == is_own);
                Cells::union(wanted.map(|(_, side)| side))
            }
            (Set::Owner(_, players), _) => {
                sides[usize::from(self.of_player(players[usize::from(self.player())]).seat)].clone()
            }
            (Set::Types(_, types), World::Mover) => everyone.when(last_move.piece.is_one_of(types)),
            (Set::Types(_, types), _) => {
                everyone & of_types(&self.planes(world), types, self.at.plan.types())
            }
            (Set::Lender(_), World::Mover) => everyone.when(last_move.piece.equals(&self.lender)),
            (Set::Lender(_), _) => {
                (0_u8..).zip(self.planes(world)).fold(everyone, |all, (at, plane)| {
                    all & (plane ^ Cells::all().when(!self.lender.has_bit(at)))
                })
            }
            (_, World::Board) => self.at.unmoved(),
            _ => last_move.mover.when(&last_move.was_unmoved),
        }
    }
}

impl<'a> Code<'a> {
    pub(super) fn last_move_of(&mut self, before: &Position, ply: &Ply) -> LastMove {
        let (is_placed, from) = (before.is_placement(ply), ply.origin());
        let [partner, _] = self.partner(ply);
        let needs_unmoved = self.plan.rules.script.needs.unmoved;
        LastMove {
            origins: from.only().when(!&is_placed) | partner,
            mover: ply.to().only().when(!before.loses_mover(ply)),
            piece: is_placed.select(&ply.piece(), &before.piece(&from)),
            was_unmoved: !is_placed & before.unmoved().has(from) & needs_unmoved,
            victims: self
                .plan
                .players()
                .map(|seat| before.side(seat) & before.taken(ply))
                .collect(),
            planes: before.planes(),
            is_stored: false,
        }
    }

    pub(super) fn set(&mut self, words: &Words<'a>, set: &Set) -> Cells {
        let (at, layout) = (&words.at, &self.plan.layout);
        spend(5);
        let cells = match set {
            Set::Region(cells) => layout.of_mask(&cells[usize::from(words.player())]).into(),
            &(Set::Types(world, _)
            | Set::Side(world, _)
            | Set::Owner(world, _)
            | Set::Unmoved(world)
            | Set::Lender(world)) => words.word(set, world),
            Set::This => words.this(),
            Set::Origins => words.last_move.origins.clone(),
            Set::Current if words.last_move.is_stored => self.current(&at.state),
            Set::Current => Cells::none(),
            &Set::Marked(mark) => at.state.set(Field::Mark(mark)),
            &Set::Path { is_whole } => {
                self.measured(&words.last_move, Cells::none(), |code, ends| {
                    code.path(&ends, is_whole)
                })
            }
            Set::Linked(links, from) => {
                if let (Set::This, Some(this)) = (&**from, &words.this) {
                    return self.look_up(Recipe::Links(links.clone()), this);
                }
                let from = self.set(words, from);
                self.linked(links, &from)
            }
            Set::Joined { links, inner, goals } => {
                let [inner, goals] = [inner, goals].map(|set| self.set(words, set));
                self.joined(links, &inner, &goals)
            }
            Set::Aligned(lines, of) => {
                let cells = self.set(words, of);
                self.aligned(lines, &cells, true)
            }
            Set::Otherwise(first, second) => {
                let first = self.set(words, first);
                let first = self.bind("first", first);
                self.guarded(!first.any(), first, |code| code.set(words, second))
            }
            Set::Not(set) => at.playable() & !self.set(words, set),
            Set::All(parts) => {
                let parts = parts.iter().map(|part| self.set(words, part));
                Cells::joined(parts, |all, part| all & part).unwrap_or(at.playable())
            }
            Set::Any(parts) => Cells::union(parts.iter().map(|part| self.set(words, part))),
            Set::Reached(strides, from) => {
                let lines = Line::of_strides(strides, words.facing());
                if let (Set::This, Some(this)) = (&**from, &words.this) {
                    return self.reach(this, &lines, &at.occupied());
                }
                let commoners = self.plan.rules.pieces_where(|piece| !piece.is_royal);
                // Royals are few, and a flood over several words is dear.
                let is_singly = self.plan.layout.words() > 1
                    && lines.iter().all(|line| !line.is_leap())
                    && !self.plan.limits.may_hold_empty(from)
                    && [true, false]
                        .iter()
                        .all(|&is_own| !self.plan.may_hold(from, is_own, &commoners));
                let from = self.set(words, from);
                if is_singly {
                    self.gather("from", &from, |code, from| {
                        code.reach(&from, &lines, &at.occupied())
                    })
                } else {
                    self.spread(from, &lines, &at.empty())
                }
            }
            Set::Enclosed { strides, inner, closers } => {
                self.enclosed(words, strides, [inner, closers])
            }
            Set::Attacking { among, targets } => {
                let is_ward = words.is_requirement && **targets == Set::This;
                let threats = if is_ward { &self.plan.exposures } else { &self.plan.attacks };
                let sets = [among, targets].map(|set| self.set(words, set));
                let loans = words.loans.clone().or_else(|| self.loans(&at.state));
                self.attacking(&at.state, threats, &sets, loans.as_ref())
            }
        };
        self.shallow(cells)
    }

    /// What all of `sets` have in common; with none, every bit.
    pub(super) fn all_of(&mut self, words: &Words<'a>, sets: &[Set]) -> Cells {
        Cells::intersection(sets.iter().map(|set| self.set(words, set)))
    }

    /// Where edges are joined, a run has no order of bits to go by.
    fn enclosed_stepwise(
        &mut self,
        this: &Int,
        line: Line,
        [inner, closers]: [&Cells; 2],
    ) -> Cells {
        let (least, most) = line.repeats;
        let [run, closed] = ["run", "closed"].map(|name| self.variable(name, Cells::none()));
        let next: Cells = self.variable("next", self.step(&this.only(), line.step));
        self.count(
            [1.into(), most.saturating_add(1).min(self.plan.longest()).into()],
            |code, length| {
                code.assign(&next, &next & inner);
                code.add(&run, &next);
                code.assign(&next, code.step(&next, line.step));
                code.add(&closed, run.when((&next & closers).any() & !length.less(least)));
            },
        );
        closed
    }

    fn enclosed(&mut self, words: &Words<'a>, strides: &[Stride], sets: [&Set; 2]) -> Cells {
        let Some(this) = &words.this else { return Cells::none() };
        let are_apart = self.plan.is_void(&Set::all(sets.map(Set::clone)));
        let [inner, closers] = sets.map(|set| self.set(words, set));
        let (inner, closers) = (self.bind("inner", inner), self.bind("closers", closers));
        Cells::union(Line::of_strides(strides, words.facing()).into_iter().map(|line| {
            let (least, most) = line.repeats;
            if self.plan.rules.board.is_wrapped() {
                self.enclosed_stepwise(this, line, [&inner, &closers])
            } else if are_apart && least == 1 {
                let line = Line { repeats: (1, most.saturating_add(1)), ..line };
                let run = self.reach(this, &[line], &!&inner);
                let run = self.bind("run", run);
                (&run & &inner).when((&run & &closers).any())
            } else {
                let run = self.reach(this, &[line.path()], &!&inner) & &inner;
                let (run, back) = (self.bind("run", run), line.reversed().path());
                let ends = &run & self.open(this, &[line]) & self.step(&closers, back.step);
                let ends = self.bind("ends", ends);
                if most == 1 { ends } else { (self.along(&ends, back, &run) | ends) & run }
            }
        }))
    }
}
