//! Bookkeeping for pieces whose moves have clauses or are borrowed.
//!
//! Generated code supplies each set and condition. This gathers the candidates and merges them.

use smallvec::SmallVec;

use super::table::Table;
use super::{Cells, Ply, Walks, walk};

/// One `moves` or `also` line that is more than notation.
#[derive(Debug)]
pub struct Power {
    /// What generated code knows it by.
    pub number: u16,
    pub source: Source,
    pub captures: bool,
    /// Whether it has a `then`.
    pub removes: bool,
}

#[derive(Debug)]
pub enum Source {
    Gait(u16),
    Anywhere,
    /// Each step, ahead and to the right, with how often it is made.
    Through(&'static [([i8; 2], u8)]),
    /// The moves of other types, which are not passed on.
    Like,
}

/// The types that each mimic has borrowed and passes on, a bit for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Loans(SmallVec<[(u32, u64); 8]>);

impl Loans {
    /// The least fixed point. `lent` gives what a borrower gets, if the others have these loans.
    pub fn among(borrowers: impl Cells, lent: impl Fn(u32, &Self) -> u64) -> Self {
        let mut loans = Self(borrowers.bits().map(|bit| (bit, 0)).collect());
        loop {
            let more = Self(
                loans.0.iter().map(|&(bit, types)| (bit, types | lent(bit, &loans))).collect(),
            );
            if more == loans {
                return loans;
            }
            loans = more;
        }
    }

    /// What the pieces on `cells` have borrowed.
    #[inline]
    pub fn of(&self, cells: impl Cells) -> u64 {
        self.0.iter().filter(|&&(bit, _)| cells.has(bit)).fold(0, |all, &(_, types)| all | types)
    }
}

/// Why moves are wanted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errand {
    /// The one piece whose capture is asked about.
    pub goal: Option<u32>,
    /// Whether moves that do not take it may be left out.
    pub is_narrow: bool,
    /// Whether that piece has lost its immunity.
    pub is_exposed: bool,
}

impl Errand {
    pub const MOVES: Self = Self { goal: None, is_narrow: false, is_exposed: false };

    #[inline]
    pub const fn taking(goal: u32, is_exposed: bool) -> Self {
        Self { goal: Some(goal), is_narrow: true, is_exposed }
    }

    /// Those of `cells` that the piece on `from` cannot take.
    #[inline]
    pub fn shielded<G: Walks>(self, state: &G, from: u32, cells: G::Cells) -> G::Cells {
        let exposed = self.goal.filter(|_| self.is_exposed).map_or(G::Cells::NONE, G::Cells::only);
        state.shielded(from, cells & !exposed)
    }
}

/// A generated state with pieces that have powers.
pub trait Able: Walks {
    /// For each type of piece.
    const POWERS: &[&[Power]];
    /// For each type, the gait that holds all its notation.
    const WHOLE: &[u16];

    /// Where `piece` may end any move.
    fn confines(&self, piece: u8, from: u32) -> Self::Cells;
    /// Where a power may end.
    fn landings(&self, power: u16, from: u32) -> Self::Cells;
    fn lenders(&self, power: u16, from: u32, loans: &Loans) -> u64;
    /// The move with its effect, if it meets the power's conditions.
    fn refine(
        &self,
        power: u16,
        lender: u8,
        ply: Ply<Self::Cells>,
        errand: Errand,
        loans: &Loans,
    ) -> Option<Ply<Self::Cells>>;
}

type Found<'a, G> = dyn FnMut(Ply<<G as super::Native>::Cells>) + 'a;

/// Hands `found` each distinct move of the piece on `from`.
#[inline(never)]
pub fn empowered<G: Able>(
    state: &G,
    from: u32,
    piece: u8,
    errand: Errand,
    loans: &Loans,
    found: &mut Found<G>,
) {
    let actor = Actor { state, from, piece, errand, loans };
    let (confines, mut moves) =
        (state.confines(piece, from), Table::<Ply<G::Cells>, G::Cells>::default());
    let mut keep = |ply: Ply<G::Cells>| {
        if confines.has(ply.to) {
            moves.unite(Ply { crossed: G::Cells::NONE, ..ply }, ply.to, ply.crossed);
        }
    };
    actor.as_type(piece, &mut keep);
    for lender in loans.of(G::Cells::only(from)).bits() {
        actor.as_type(lender as u8, &mut keep);
    }
    for power in
        G::POWERS[usize::from(piece)].iter().filter(|power| matches!(power.source, Source::Like))
    {
        for lender in state.lenders(power.number, from, loans).bits().map(|lender| lender as u8) {
            actor.through_clauses(power, lender, &mut keep, &|actor, found| {
                actor.as_type(lender, found);
            });
        }
    }
    moves.iter().for_each(|(ply, crossed)| found(Ply { crossed, ..ply }));
}

/// A piece that is looking for its moves.
struct Actor<'a, G> {
    state: &'a G,
    from: u32,
    piece: u8,
    errand: Errand,
    loans: &'a Loans,
}

impl<G: Able> Actor<'_, G> {
    /// The moves that `lender` has of its own, made by this piece.
    fn as_type(&self, lender: u8, found: &mut Found<G>) {
        self.walk(G::WHOLE[usize::from(lender)], found);
        let powers = G::POWERS[usize::from(lender)].iter();
        for power in powers.filter(|power| power.captures || self.errand.goal.is_none()) {
            self.through_clauses(power, lender, found, &|actor, found| match power.source {
                Source::Gait(gait) => actor.walk(gait, found),
                Source::Anywhere => actor.anywhere(power, found),
                Source::Through(steps) => {
                    steps.iter().for_each(|&(step, most)| actor.trample(step, most, found));
                }
                Source::Like => {}
            });
        }
    }

    fn through_clauses(
        &self,
        power: &Power,
        lender: u8,
        found: &mut Found<G>,
        source: &dyn Fn(&Self, &mut Found<G>),
    ) {
        let (state, mut landings) = (self.state, None);
        // An effect may take the goal whatever the move itself does.
        let actor = Self {
            errand: Errand { is_narrow: self.errand.is_narrow && !power.removes, ..self.errand },
            ..*self
        };
        let goal = actor.errand.goal.filter(|_| actor.errand.is_narrow);
        source(&actor, &mut |ply| {
            if goal.is_none_or(|goal| ply.victims.has(goal))
                && landings
                    .get_or_insert_with(|| state.landings(power.number, self.from))
                    .has(ply.to)
                && let Some(ply) = state.refine(power.number, lender, ply, self.errand, self.loans)
            {
                found(ply);
            }
        });
    }

    fn walk(&self, gait: u16, found: &mut Found<G>) {
        walk(
            self.state,
            gait,
            Ply::quiet(self.from, self.from, self.piece),
            self.errand,
            None,
            found,
        );
    }

    fn anywhere(&self, power: &Power, found: &mut Found<G>) {
        let state = self.state;
        let goal = self.errand.goal.filter(|_| self.errand.is_narrow);
        let cells =
            state.landings(power.number, self.from) & goal.map_or(!G::Cells::NONE, G::Cells::only);
        for to in (cells & !self.errand.shielded(state, self.from, cells)).bits() {
            self.arrive(to, state.occupied() & G::Cells::only(to), found);
        }
    }

    fn trample(&self, step: [i8; 2], most: u8, found: &mut Found<G>) {
        let (state, grid) = (self.state, G::GRID);
        let [down, right] = G::description().facing(state.turn()).turn(step);
        let (mut to, mut victims) = (self.from, G::Cells::NONE);
        for _ in 0..most {
            let next =
                grid.board.offset(grid.cell(to), down, right).and_then(|cell| grid.bit(cell));
            let Some(next) = next.filter(|&next| {
                !self.errand.shielded(state, self.from, G::Cells::only(next)).any()
            }) else {
                break;
            };
            (to, victims) = (next, victims | state.occupied() & G::Cells::only(next));
        }
        if victims.any() {
            self.arrive(to, victims, found);
        }
    }

    fn arrive(&self, to: u32, victims: G::Cells, found: &mut Found<G>) {
        let promotions = self.state.promotions(self.piece, to);
        for &piece in promotions.iter().chain(promotions.is_empty().then_some(&self.piece)) {
            found(Ply { victims, ..Ply::quiet(self.from, to, piece) });
        }
    }
}
