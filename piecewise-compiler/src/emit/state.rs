//! The state and the move, and how one is applied to the other.

use piecewise_runtime::engine::Occupant;
use proc_macro2::TokenStream;
use quote::quote;

use super::names::Names;
use super::sets::{by_player, is_one_of, number};
use super::{Strategy, docs, endings};
use crate::plan::Plan;

/// A list of moves keeps at most this many bytes on the stack, and at least `FEWEST_MOVES` moves.
const LIST_BYTES: usize = 4096;
const FEWEST_MOVES: usize = 64;

pub fn emit(plan: &Plan, names: &Names, strategies: &[Strategy]) -> TokenStream {
    let rules = plan.rules;
    let (cells, playable) = (plan.cells_type(), plan.constant(&plan.layout.set(|_| true)));
    let (player_count, planes) = (number(rules.player_count()), number(plan.planes()));
    let Names { players, pieces, .. } = names;
    let opener = if plan.is_sided { quote!(rt::First) } else { quote!(rt::Anyone) };
    let (doc, only_fills) = (docs::game(rules), plan.only_fills);
    let clock = |tokens: TokenStream| rules.has_clock().then_some(tokens);
    let (clock_field, start_clock, stored_clock) = (
        clock(quote!(clock: rt::Clock,)),
        clock(quote!(clock: rt::Clock::START,)),
        clock(quote!(clock: snapshot.clock,)),
    );
    let own_clock = clock(quote!(self.clock)).unwrap_or(quote!(rt::Clock::START));

    let MoveType { declaration, conversions, room } = move_type(plan);
    let (start, promotion) = (start(plan), promotion(plan));
    let (expand, apply) = (expand(plan), apply(plan));
    let (ending_helpers, endings) = endings::emit(plan);
    let helpers = strategies.iter().map(|strategy| &strategy.helpers);
    let ordinary = strategies.iter().map(|strategy| &strategy.ordinary);
    let compulsory = strategies.iter().find_map(|strategy| strategy.compulsory.as_ref()).map(|body| {
        quote! {
            #[inline(always)]
            fn compulsory<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) -> bool {
                #body
            }
        }
    });
    quote! {
        type Cells = #cells;
        type Ply = rt::Ply<Cells>;
        const PLAYABLE: Cells = #playable;

        #[doc = #doc]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct State {
            pieces: rt::Pieces<Cells, #player_count, #planes>,
            turn: u8,
            #clock_field
        }

        #declaration

        impl State {
            #[doc = "The position before the first move."]
            #[must_use]
            #[inline]
            pub const fn new() -> Self {
                Self { pieces: #start, turn: 0, #start_clock }
            }

            #[inline(always)]
            fn empty(&self) -> Cells {
                PLAYABLE & !self.pieces.occupied()
            }

            #promotion
            #ending_helpers
            #(#helpers)*
        }

        impl rt::Native for State {
            type Cells = Cells;
            type Player = Player;
            type Piece = Piece;
            type Move = Move;
            type Room = [Move; #room];
            type Opener = #opener;

            const PLAYERS: &[Player] = &[#(Player::#players),*];
            const PIECES: &[Piece] = &[#(Piece::#pieces),*];
            const GRID: &rt::Grid = &GRID;
            const ONLY_FILLS: bool = #only_fills;

            #[inline]
            fn description() -> &'static rt::Description {
                &DESCRIPTION
            }

            #[inline(always)]
            fn turn(&self) -> u8 {
                self.turn
            }

            #[inline]
            fn clock(&self) -> rt::Clock {
                #own_clock
            }

            #[inline]
            fn occupant(&self, bit: u32) -> Option<rt::Occupant> {
                self.pieces.occupant(self.turn, bit)
            }

            #[inline]
            fn restore(snapshot: &rt::Snapshot) -> Self {
                Self { pieces: rt::Pieces::restore(&GRID, snapshot), turn: snapshot.turn, #stored_clock }
            }

            #conversions
            #compulsory

            #[inline(always)]
            fn ordinary<S: rt::Side>(&self, cpu: impl rt::Cpu, sink: &mut impl rt::Sink<Cells>) {
                #(#ordinary)*
            }

            #expand
            #apply
            #endings
        }
    }
}

fn start(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let holding = |fits: &dyn Fn(Occupant) -> bool| {
        plan.constant(
            &plan.layout.set(|cell| rules.start.cells[rules.board.index(cell)].is_some_and(fits)),
        )
    };
    let sides = (0..rules.player_count()).map(|player| holding(&|of| of.player == player));
    let planes = (0..plan.planes()).map(|plane| holding(&|of| of.piece >> plane & 1 == 1));
    quote!(rt::Pieces { sides: [#(#sides),*], planes: [#(#planes),*] })
}

struct MoveType {
    declaration: TokenStream,
    conversions: TokenStream,
    /// How many moves a list holds before it allocates.
    room: usize,
}

/// A move holds only the fields of a ply that vary in this game.
fn move_type(plan: &Plan) -> MoveType {
    let rules = plan.rules;
    let fields = [
        (rules.has_movement(), quote!(from), quote!(u16), quote!(rt::Group::HAND)),
        (true, quote!(to), quote!(u16), quote!(0)),
        (rules.pieces.len() > 1, quote!(piece), quote!(u8), quote!(0)),
        (rules.has_captures(), quote!(victims), quote!(Cells), quote!(Cells::NONE)),
    ];
    let held = fields.iter().filter(|(is_held, ..)| *is_held);
    let declared = held.clone().map(|(_, name, kind, _)| quote!(#name: #kind));
    let is_bit = |kind: &TokenStream| kind.to_string() == "u16";
    let packed = held.map(|(_, name, kind, _)| {
        if is_bit(kind) { quote!(#name: ply.#name as u16) } else { quote!(#name: ply.#name) }
    });
    let unpacked =
        fields.iter().map(|(is_held, name, kind, constant)| match (is_held, is_bit(kind)) {
            (true, true) => quote!(#name: chosen.#name.into()),
            (true, false) => quote!(#name: chosen.#name),
            (false, _) => quote!(#name: #constant),
        });

    let cells = rules.board.cells().count();
    let placements = cells * rules.pieces.iter().filter(|piece| piece.is_placed).count();
    let likely = placements + if rules.has_movement() { 4 * cells } else { 0 };
    let bytes = 8 + if rules.has_captures() { plan.layout.width().div_ceil(8) as usize } else { 0 };
    MoveType {
        declaration: quote! {
            #[doc = "One whole decision. `Game::move_details` and `Game::format_move` say what it is."]
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct Move {
                #(#declared),*
            }
        },
        conversions: quote! {
            #[inline(always)]
            fn pack(ply: Ply) -> Move {
                Move { #(#packed),* }
            }

            #[inline(always)]
            fn unpack(chosen: Move) -> Ply {
                Ply { #(#unpacked),* }
            }
        },
        room: likely.min((LIST_BYTES / bytes).max(FEWEST_MOVES).max(2 * cells)),
    }
}

/// The method that gives the type which a piece has once it stands on a cell.
fn promotion(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let arms: Vec<TokenStream> = (rules.numbered_pieces())
        .filter_map(|(piece, definition)| Some((number(piece), number(definition.promotion?))))
        .map(|(piece, promoted)| quote!(#piece => #promoted,))
        .collect();
    let far = by_player((0..rules.player_count()).map(|player| {
        (
            vec![player],
            plan.constant(&plan.layout.set(|cell| rules.player(player).is_far(&rules.board, cell))),
        )
    }));
    let body = if arms.is_empty() {
        quote!(piece)
    } else {
        quote! {
            let far_row = #far;
            let promoted = match piece { #(#arms)* _ => piece };
            ::core::hint::select_unpredictable(far_row.has(to), promoted, piece)
        }
    };
    quote! {
        #[inline(always)]
        fn promoted<S: rt::Side>(&self, piece: u8, to: u32) -> u8 {
            #body
        }
    }
}

fn expand(plan: &Plan) -> TokenStream {
    let placement = quote!(Ply::quiet(rt::Group::HAND, to, group.piece()));
    let step = quote! {
        let from = group.origin(to);
        Ply::quiet(from, to, self.promoted::<S>(self.pieces.piece(from), to))
    };
    let body = match (plan.rules.has_placement(), plan.steps.is_empty()) {
        (_, true) => placement,
        (false, false) => step,
        (true, false) => quote!(if group.is_placement() { #placement } else { #step }),
    };
    quote! {
        #[inline(always)]
        fn expand<S: rt::Side>(&self, group: rt::Group, to: u32) -> Ply {
            #body
        }
    }
}

fn apply(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let lift = match (rules.has_movement(), rules.has_placement()) {
        (false, _) => quote!(),
        (true, false) => quote!(next.pieces.lift(ply.from);),
        (true, true) => quote!(if ply.from != rt::Group::HAND {
            next.pieces.lift(ply.from);
        }),
    };
    let capture = rules.has_captures().then(|| quote!(next.pieces.capture(ply.victims);));
    let player_count = number(rules.player_count());
    let clock = rules.has_clock().then(|| {
        let quiet = rules.numbered_pieces().filter(|(_, piece)| piece.promotion.is_none());
        let quiet: Vec<u8> = quiet.map(|(number, _)| number).collect();
        let is_quiet = is_one_of(&quote!(self.pieces.piece(ply.from)), &quiet);
        let is_moved = rules.has_placement().then(|| quote!(ply.from != rt::Group::HAND &&));
        quote!(next.clock.tick(#is_moved !ply.victims.any() & #is_quiet, next.turn == 0);)
    });
    quote! {
        #[inline(always)]
        fn apply<S: rt::Side>(&self, ply: Ply) -> Self {
            let mut next = *self;
            #lift
            #capture
            next.pieces.put(0, ply.piece, ply.to);
            next.pieces.pass_turn();
            next.turn = rt::after(S::turn(self.turn), #player_count);
            #clock
            next
        }
    }
}
