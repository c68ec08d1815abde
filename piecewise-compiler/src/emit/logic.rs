//! Sets, numbers and claims as expressions.

use std::cmp::Ordering;

use proc_macro2::TokenStream;
use quote::quote;

use super::floods::Floods;
use super::sets::{by_number, is_one_of, number, union};
use crate::plan::{Line, Plan};
use crate::rules::{ANY_STEP, Claim, Number, Set, Slot, Stride, World};

/// With more rays than this, a loop is smaller and no slower.
const MOST_UNROLLED: usize = 8;

/// What is asked about runs of `inner` cells that end at one of `closers`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    /// The runs that begin next to `this`.
    Runs,
    /// The cells next to which a run begins.
    Openers,
}

impl Enclosure {
    fn by_floods(self, plan: &Plan, line: Line) -> TokenStream {
        let floods = Floods::over(plan, quote!(inner));
        if self == Self::Openers {
            let closed = floods.along(&quote!(closers), line.reversed());
            return floods.step(&quote!(#closed & inner), line.reversed().step);
        }
        let run = floods.along(&quote!(Cells::only(this)), line);
        quote!(({ let run = #run; (run & inner).when((run & closers).any()) }))
    }
}

/// The expressions that the words of one rule refer to. Where a rule has them, the locals `this`,
/// a bit, and `lender`, a type, are also in scope.
#[derive(Clone)]
pub struct Words<'a> {
    pub plan: &'a Plan<'a>,
    pub state: TokenStream,
    /// A player; `None` for the one whose turn it is.
    pub own: Option<TokenStream>,
    pub last_move: TokenStream,
    /// Whether the local `loans` is being worked out, and must be used.
    pub has_loans: bool,
}

impl<'a> Words<'a> {
    /// For the player whose turn it is.
    pub fn new(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
            state: quote!(self),
            own: None,
            last_move: quote!(self.last_move),
            has_loans: false,
        }
    }

    /// For the player in the local `own`.
    pub fn of_owner(plan: &'a Plan<'a>) -> Self {
        Self { own: Some(quote!(own)), ..Self::new(plan) }
    }

    fn own(&self) -> TokenStream {
        let state = &self.state;
        self.own.clone().unwrap_or_else(|| quote!(#state.turn))
    }

    pub fn player(&self, seat: u8) -> TokenStream {
        let (own, seat, players) =
            (self.own(), number(seat), number(self.plan.rules.player_count()));
        quote!((#own + #seat) % #players)
    }

    fn by_own(&self, arm: impl Fn(u8) -> TokenStream) -> TokenStream {
        let choice = by_number(
            &self.own(),
            (0..self.plan.rules.player_count()).map(|player| (vec![player], arm(player))),
        );
        quote!((#choice))
    }

    /// An expression that binds as tightly as a name.
    pub fn set(&self, set: &Set) -> TokenStream {
        let Self { plan, state, last_move, .. } = self;
        let pieces = |world: World| {
            if world == World::Board { quote!(#state.pieces) } else { quote!(#last_move.victims) }
        };
        let cells = match set {
            Set::Region(cells) => self.by_own(|player| {
                plan.constant(&plan.layout.set(|cell| cells[usize::from(player)].has(cell)))
            }),
            Set::Types(World::Mover, types) => {
                let is_of_type = is_one_of(&quote!(#last_move.piece), types);
                quote!(#last_move.mover.when(#is_of_type))
            }
            Set::Side(World::Mover, is_own) => quote!(#last_move.mover.when(#is_own)),
            Set::Lender(World::Mover) => quote!(#last_move.mover.when(#last_move.piece == lender)),
            Set::Unmoved(World::Board) => quote!(#state.unmoved),
            Set::Unmoved(_) => quote!(#last_move.mover.when(#last_move.was_unmoved)),
            &Set::Types(world, ref types) => plan.typed(&pieces(world), types),
            &Set::Side(world, is_own) => match (pieces(world), &self.own, is_own) {
                (pieces, None, true) => quote!(#pieces.own()),
                (pieces, None, false) => quote!(#pieces.enemy()),
                (pieces, Some(own), true) => quote!(#pieces.of(#own, #state.turn)),
                (pieces, Some(own), false) => {
                    quote!(#pieces.occupied() ^ #pieces.of(#own, #state.turn))
                }
            },
            &Set::Lender(world) => [pieces(world), quote!(.of_type(lender))].into_iter().collect(),
            Set::This => quote!(Cells::only(this)),
            Set::Origins => quote!(#last_move.origins),
            Set::Current => quote!(#last_move.current(&GRID)),
            Set::Not(set) => [quote!(PLAYABLE & !), self.set(set)].into_iter().collect(),
            Set::All(parts) => parts
                .iter()
                .map(|part| self.set(part))
                .reduce(|all, part| quote!(#all & #part))
                .unwrap_or(quote!(PLAYABLE)),
            Set::Any(parts) => union(parts.iter().map(|part| self.set(part)), quote!(Cells::NONE)),
            Set::Reached(strides, from) => {
                let (from, rays) =
                    (self.set(from), self.rays(strides, 1, &quote!(reached(from, empty))));
                quote!({ let (from, empty) = (#from, #state.empty()); #rays })
            }
            Set::Enclosed { strides, inner, closers } => {
                self.enclosure(strides, inner, closers, Enclosure::Runs)
            }
            Set::Attacking { among, targets } => {
                let (among, targets) = (self.set(among), self.set(targets));
                let loans = if self.has_loans { quote!(loans) } else { quote!(&#state.loans()) };
                quote!(#state.attacking(#among, #targets, #loans))
            }
        };
        quote!((#cells))
    }

    pub fn enclosure(
        &self,
        strides: &[Stride],
        inner: &Set,
        closers: &Set,
        wanted: Enclosure,
    ) -> TokenStream {
        let (plan, board) = (self.plan, &self.plan.rules.board);
        let are_whole = strides.iter().all(|&(_, (least, most))| {
            least == 1 && most.saturating_add(2) >= board.rows.max(board.columns)
        });
        let cells = if are_whole
            && are_apart(inner, closers)
            && strides.len() <= MOST_UNROLLED
            && plan.layout.words() <= 2
        {
            self.by_own(|player| {
                let mut steps: Vec<_> = strides
                    .iter()
                    .map(|(offset, _)| offset.on_board(plan.rules.player(player).facing()))
                    .collect();
                steps.sort_unstable();
                union(
                    steps.into_iter().map(|step| wanted.by_floods(plan, Line::whole(step))),
                    quote!(Cells::NONE),
                )
            })
        } else if wanted == Enclosure::Runs {
            self.rays(strides, 2, &quote!(enclosed(Cells::only(this), inner, closers)))
        } else {
            self.rays(strides, 2, &quote!(enclosing(inner, closers)))
        };
        let (inner, closers) = (self.set(inner), self.set(closers));
        quote!({ let (inner, closers) = (#inner, #closers); #cells })
    }

    /// The union of `call` on each ray. No ray covers the last `spare` cells of a line.
    fn rays(&self, strides: &[Stride], spare: u8, call: &TokenStream) -> TokenStream {
        let (layout, rules) = (&self.plan.layout, self.plan.rules);
        let (board, longest) =
            (&rules.board, rules.board.rows.max(rules.board.columns).saturating_sub(spare).max(1));
        self.by_own(|player| {
            let mut lines: Vec<_> = strides
                .iter()
                .map(|&(offset, repeats)| (offset.on_board(rules.player(player).facing()), repeats))
                .collect();
            lines.sort_unstable();
            let rays: Vec<TokenStream> = (lines.into_iter())
                .filter_map(|([down, right], (least, most))| {
                    let sources = layout.set(|cell| {
                        board.offset(cell, down, right).is_some_and(|to| board.is_playable(to))
                    });
                    let (by, most) = (number(layout.distance([down, right])), most.min(longest));
                    let sources = (!sources.is_empty()).then(|| self.plan.constant(&sources))?;
                    Some(quote!(rt::Ray { by: #by, sources: #sources, least: #least, most: #most }))
                })
                .collect();
            if rays.len() <= MOST_UNROLLED {
                return union(rays.iter().map(|ray| quote!((#ray).#call)), quote!(Cells::NONE));
            }
            quote!({
                const RAYS: &[rt::Ray<Cells>] = &[#(#rays),*];
                RAYS.iter().fold(Cells::NONE, |all, ray| all | ray.#call)
            })
        })
    }

    pub fn claim(&self, claim: &Claim) -> TokenStream {
        let state = &self.state;
        let each = |parts: &[Claim]| parts.iter().map(|part| self.claim(part)).collect::<Vec<_>>();
        let holds = match claim {
            Claim::All(parts) => each(parts)
                .into_iter()
                .reduce(|all, part| quote!(#all && #part))
                .unwrap_or(quote!(true)),
            Claim::Any(parts) => each(parts)
                .into_iter()
                .reduce(|any, part| quote!(#any || #part))
                .unwrap_or(quote!(false)),
            Claim::Not(claim) => [quote!(!), self.claim(claim)].into_iter().collect(),
            Claim::Exists(set) => [self.set(set), quote!(.any())].into_iter().collect(),
            Claim::Compare(left, order, right) => {
                let mark = match order {
                    Ordering::Less => quote!(<),
                    Ordering::Equal => quote!(==),
                    Ordering::Greater => quote!(>),
                };
                [self.number(left), mark, self.number(right)].into_iter().collect()
            }
            &Claim::Stuck { seat, step } => {
                let player = self.player(seat);
                let steps = if step == ANY_STEP {
                    self.plan.rules.script.stuck_steps()
                } else {
                    vec![step]
                };
                quote!(#(#state.is_stuck(#player, #steps))&&*)
            }
            Claim::During(steps) => {
                let (first, end) = (steps.start, steps.end);
                quote!((#first..#end).contains(&#state.step))
            }
        };
        quote!((#holds))
    }

    /// An `i32`.
    pub fn number(&self, number: &Number) -> TokenStream {
        match number {
            Number::Constant(value) => quote!((#value)),
            Number::Slot(slot) => {
                let slot = self.slot(*slot);
                quote!(i32::from(#slot))
            }
            Number::Count(sets) => {
                let terms = sets
                    .iter()
                    .map(|(weight, set)| (weight, self.set(set)))
                    .map(|(weight, set)| quote!(#weight * #set.count() as i32));
                quote!((0 #(+ (#terms))*))
            }
        }
    }

    /// The place of a value in the state.
    pub fn slot(&self, slot: Slot) -> TokenStream {
        let (state, first) =
            (&self.state, number(self.plan.rules.script.register(slot.register).first));
        let player =
            slot.seat.map(|seat| self.player(seat)).map(|player| quote!(+ usize::from(#player)));
        quote!(#state.values[#first #player])
    }
}

/// Runs `arm` for the type of the piece on the bit `this`, with its owner in `own`.
pub fn by_type(
    arms: impl IntoIterator<Item = (u8, TokenStream)>,
    otherwise: &TokenStream,
) -> TokenStream {
    let arms = arms
        .into_iter()
        .map(|(piece, body)| (number(piece), body))
        .map(|(piece, body)| quote!(#piece => #body,));
    quote!({
        let own = self.pieces.occupant(self.turn, this).map_or(self.turn, |of| of.player);
        match self.pieces.piece(this) { #(#arms)* _ => #otherwise }
    })
}

/// Whether one set holds only a side's pieces and the other only the rest's.
fn are_apart(a: &Set, b: &Set) -> bool {
    let is_within = |set: &Set, is_own: bool| {
        let side = Set::Side(World::Board, is_own);
        *set == side || matches!(set, Set::All(parts) if parts.contains(&side))
    };
    [false, true].into_iter().any(|is_own| is_within(a, is_own) && is_within(b, !is_own))
}
