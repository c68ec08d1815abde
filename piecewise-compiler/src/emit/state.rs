//! The state and the move. Each holds only the fields that this game needs.

use piecewise_runtime::engine::{Clock, Occupant};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::names::Names;
use super::private::with_private_names;
use super::sets::number;
use super::{Part, docs};
use crate::plan::Plan;

/// A list of moves keeps about this many bytes on the stack, unless its board calls for more.
const LIST_BYTES: usize = 4096;

/// A field of the state beside its pieces and its turn. It has the same name in a snapshot.
struct Field {
    name: Ident,
    kind: TokenStream,
    start: TokenStream,
    from_snapshot: TokenStream,
    to_snapshot: TokenStream,
}

pub fn emit(plan: &Plan, names: &Names, parts: Part) -> TokenStream {
    let rules = plan.rules;
    let (cells, playable) = (plan.cells_type(), plan.constant(&plan.layout.set(|_| true)));
    let (player_count, planes) = (number(rules.player_count()), number(plan.planes()));
    let Names { players, pieces, .. } = names;
    let opener = if plan.is_sided { quote!(rt::First) } else { quote!(rt::Anyone) };
    let (doc, first_turn) = (docs::game(rules), rules.first_decision.turn);
    let fields = fields(plan);
    let each = |part: fn(&Field) -> &TokenStream| -> TokenStream {
        fields
            .iter()
            .map(|field| (&field.name, part(field)))
            .map(|(name, value)| quote!(#name: #value,))
            .collect()
    };
    let (declared, started) = (each(|field| &field.kind), each(|field| &field.start));
    let (restored, recorded) =
        (each(|field| &field.from_snapshot), each(|field| &field.to_snapshot));
    let accessors = accessors(plan);
    let resume = rules.has_phases().then(|| quote!(.proceeded()));
    let (start, room) = (start(plan), room(plan));
    let Part { mut helpers, native, items, .. } = [move_type(plan), parts].into_iter().collect();
    helpers.extend(quote! {
        #[inline(always)]
        fn empty(&self) -> Cells {
            PLAYABLE & !self.pieces.occupied()
        }
    });
    let code = quote! {
        type Cells = #cells;
        type Ply = rt::Ply<Cells>;
        const PLAYABLE: Cells = #playable;

        #[doc = #doc]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct State {
            pieces: rt::Pieces<Cells, #player_count, #planes>,
            turn: u8,
            #declared
        }

        impl State {
            #[doc = "The position before the first move."]
            #[must_use]
            #[inline]
            pub const fn new() -> Self {
                Self { pieces: #start, turn: #first_turn, #started }
            }

            #helpers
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


            #[inline]
            fn description() -> &'static rt::Description {
                &DESCRIPTION
            }

            #[inline(always)]
            fn turn(&self) -> u8 {
                self.turn
            }

            #[inline]
            fn occupant(&self, bit: u32) -> Option<rt::Occupant> {
                self.pieces.occupant(self.turn, bit)
            }

            #[inline(always)]
            fn occupied(&self) -> Cells {
                self.pieces.occupied()
            }

            #[inline]
            fn snapshot(&self) -> rt::Snapshot {
                rt::Snapshot { #recorded ..self.pieces.snapshot(&GRID, self.turn) }
            }

            #[inline]
            fn restore(snapshot: &rt::Snapshot) -> Self {
                Self { pieces: rt::Pieces::restore(&GRID, snapshot), turn: snapshot.turn, #restored } #resume
            }

            #accessors
            #native
        }

        #items
    };
    with_private_names(code, &helpers)
}

/// The methods of `Native` about fields that not every game has.
fn accessors(plan: &Plan) -> TokenStream {
    let rules = plan.rules;
    let moves_a_piece =
        rules.has_phases().then(|| quote!(&&DESCRIPTION.script.stage(self.step).moves_a_piece()));
    let without_trail = (rules.has_trails() && rules.player_count() == 2).then(|| {
        quote! {
            #[inline]
            fn without_trail(mut self) -> Option<Self> {
                let has_one = self.trails.crossed[0].any() #moves_a_piece;
                self.trails.clear(0);
                has_one.then_some(self)
            }
        }
    });
    let step = rules.has_phases().then(|| {
        quote!(
            #[inline(always)]
            fn step(&self) -> u8 {
                self.step
            }
        )
    });
    let values = (!rules.start.values.is_empty()).then(|| {
        quote!(
            #[inline(always)]
            fn values(&self) -> &[u8] {
                &self.values
            }
        )
    });
    let without_clock = rules.has_clock().then(|| {
        quote! {
            #[inline(always)]
            fn without_clock(self) -> Self {
                Self { clock: rt::Clock::START, ..self }
            }
        }
    });
    quote!(#without_clock #without_trail #step #values)
}

/// An array that a snapshot holds as a list.
fn array_field(name: &str, item: &TokenStream, start: &[impl ToTokens]) -> Option<Field> {
    let (name, length, start) = (format_ident!("{name}"), start.len(), quote!([#(#start),*]));
    (length > 0).then(|| Field {
        kind: quote!([#item; #length]),
        from_snapshot: quote!(rt::array_from(&snapshot.#name, #start)),
        to_snapshot: quote!(self.#name.into()),
        name,
        start,
    })
}

fn fields(plan: &Plan) -> Vec<Field> {
    let rules = plan.rules;
    let first = &rules.first_decision;
    let Clock { quiet_moves, round } = first.clock;
    let clock = rules.has_clock().then(|| Field {
        name: format_ident!("clock"),
        kind: quote!(rt::Clock),
        start: quote!(rt::Clock { quiet_moves: #quiet_moves, round: #round }),
        from_snapshot: quote!(snapshot.clock),
        to_snapshot: quote!(self.clock),
    });
    let [at_start, at_first] = [&rules.start, first]
        .map(|state| plan.constant(&plan.layout.set(|cell| state.unmoved.has(cell))));
    let unmoved = rules.has_first_moves().then(|| Field {
        name: format_ident!("unmoved"),
        kind: quote!(Cells),
        from_snapshot: quote!(GRID.set::<Cells>(&snapshot.unmoved) & #at_start),
        start: at_first,
        to_snapshot: quote!(GRID.mask(self.unmoved)),
    });
    let (players, planes) = (number(rules.player_count()), number(plan.planes()));
    let others = number(rules.player_count() - u8::from(!rules.is_scripted()));
    let trails = rules.has_trails().then(|| Field {
        name: format_ident!("trails"),
        kind: quote!(rt::Trails<Cells, #others>),
        start: quote!(rt::Trails::NONE),
        from_snapshot: quote!(rt::Trails::restore(&GRID, snapshot, #players)),
        to_snapshot: quote!(self.trails.list(&GRID)),
    });
    let step = rules.has_phases().then(|| Field {
        name: format_ident!("step"),
        kind: quote!(u8),
        start: first.step.into_token_stream(),
        from_snapshot: quote!(snapshot.step),
        to_snapshot: quote!(self.step),
    });
    let last_move = rules.script.needs.last_move.then(|| Field {
        name: format_ident!("last_move"),
        kind: quote!(rt::LastMove<Cells, #players, #planes>),
        start: quote!(rt::LastMove::NONE),
        from_snapshot: quote!(rt::LastMove::restore(&GRID, snapshot)),
        to_snapshot: quote!(self.last_move.plain(&GRID, self.turn)),
    });
    let (values, lent) = (
        array_field("values", &quote!(u8), &first.values),
        array_field("lent", &quote!(u64), &first.lent),
    );
    [clock, unmoved, trails, step, last_move, values, lent].into_iter().flatten().collect()
}

fn start(plan: &Plan) -> TokenStream {
    let (rules, first) = (plan.rules, &plan.rules.first_decision);
    let holding = |fits: &dyn Fn(Occupant) -> bool| {
        plan.constant(
            &plan.layout.set(|cell| first.cells[rules.board.index(cell)].is_some_and(fits)),
        )
    };
    let players = (0..rules.player_count()).map(|side| (first.turn + side) % rules.player_count());
    let sides = players.map(|player| holding(&|of| of.player == player));
    let planes = (0..plan.planes()).map(|plane| holding(&|of| of.piece >> plane & 1 == 1));
    quote!(rt::Pieces { sides: [#(#sides),*], planes: [#(#planes),*] })
}

fn move_type(plan: &Plan) -> Part {
    let rules = plan.rules;
    let has_answers = !rules.script.answers.is_empty();
    // Whether each field of a ply varies, its name, its type in a move, and its value if it does not.
    let fields = [
        (rules.has_movement() || has_answers, quote!(from), quote!(u16), quote!(rt::Group::HAND)),
        (true, quote!(to), quote!(u16), quote!(0)),
        (rules.pieces.len() > 1 || has_answers, quote!(piece), quote!(u8), quote!(0)),
        (rules.has_captures(), quote!(victims), quote!(Cells), quote!(Cells::NONE)),
        (rules.has_trails(), quote!(crossed), quote!(Cells), quote!(Cells::NONE)),
        (!rules.castles.is_empty(), quote!(castle), quote!(u16), quote!(0)),
    ];
    let held = fields.iter().filter(|(varies, ..)| *varies);
    let declared = held.clone().map(|(_, name, kind, _)| quote!(#name: #kind));
    let packed = held.map(|(_, name, kind, _)| quote!(#name: ply.#name as #kind));
    let unpacked = fields.iter().map(|(varies, name, _, constant)| {
        if *varies { quote!(#name: chosen.#name.into()) } else { quote!(#name: #constant) }
    });
    let items = quote! {
        #[doc = "One whole decision. `Game::move_details` and `Game::format_move` say what it is."]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Move {
            #(#declared),*
        }
    };
    let native = quote! {
        #[inline(always)]
        fn pack(ply: Ply) -> Move {
            Move { #(#packed),* }
        }

        #[inline(always)]
        fn unpack(chosen: Move) -> Ply {
            Ply { #(#unpacked),* }
        }
    };
    Part { native, items, ..Part::default() }
}

/// How many moves a list holds before it allocates.
fn room(plan: &Plan) -> usize {
    let rules = plan.rules;
    let cells = rules.board.cells().count();
    let placements = cells * rules.pieces.iter().filter(|piece| piece.is_placed).count();
    let likely = placements + if rules.has_movement() { 4 * cells } else { 0 };
    let sets = usize::from(rules.has_captures()) + usize::from(rules.has_trails());
    let bytes = 8 + sets * plan.layout.width().div_ceil(8) as usize;
    likely.min((LIST_BYTES / bytes).max(cells))
}
