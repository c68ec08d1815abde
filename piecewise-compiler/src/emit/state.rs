//! The state and the move, and the part of `Native` that is not the program's functions.

use piecewise_runtime::native::Bank;
use proc_macro2::TokenStream;
use quote::quote;

use super::description::spelled;
use super::expressions::constant;
use super::names::Names;
use super::{docs, parsed};
use crate::program::{Program, Word};
use crate::rules::Rules;

/// The name of a state's array, and the type of its items.
pub fn bank(bank: Bank) -> [&'static str; 2] {
    match bank {
        Bank::Sets => ["sets", "Cells"],
        Bank::Words => ["words", "u64"],
        Bank::Shorts => ["shorts", "u16"],
        Bank::Bytes => ["bytes", "u8"],
    }
}

/// Something for each array of a state, given its bank, name, type and length.
fn each_bank(
    program: &Program,
    write: impl Fn(Bank, [&str; 2], usize) -> Option<String>,
) -> TokenStream {
    let banks = [Bank::Sets, Bank::Words, Bank::Shorts, Bank::Bytes].into_iter();
    let fields = banks.filter_map(|it| {
        Some(format!("{}: {},", bank(it)[0], write(it, bank(it), program.shape.bank(it).len())?))
    });
    parsed(&fields.collect::<String>())
}

pub fn emit(rules: &Rules, program: &Program, names: &Names, entries: &TokenStream) -> TokenStream {
    let Program { word, shape, start, has_census, room, borrowers, .. } = program;
    let cells = parsed(&match word {
        Word::Narrow(bits) => format!("u{bits}"),
        Word::Wide(words) => format!("rt::Wide<{words}>"),
    });
    let array = |length: usize, item: &dyn Fn(usize) -> String| {
        (length > 0).then(|| format!("[{}]", (0..length).map(item).collect::<Vec<_>>().join(", ")))
    };
    let declared = each_bank(program, |_, [_, kind], length| {
        (length > 0).then(|| format!("[{kind}; {length}]"))
    });
    let started = each_bank(program, |bank, _, length| match bank {
        Bank::Sets => array(length, &|index| constant(*word, start.sets[index])),
        _ => array(length, &|index| start.numbers(bank)[index].to_string()),
    });
    let built = each_bank(program, |bank, [_, kind], length| match bank {
        Bank::Sets => array(length, &|index| format!("set({index})")),
        _ => array(length, &|index| format!("number(rt::Bank::{bank:?}, {index}) as {kind}")),
    });
    let viewed = each_bank(program, |_, [name, _], length| {
        Some(if length > 0 { format!("&self.{name}") } else { "&[]".into() })
    });
    // Padding of the compiler's own would be copied piece by piece, from move to move.
    let unit = if shape.memories > 0 { 8 } else { word.bits().min(64) as usize / 8 };
    let padding = program.state_bytes().next_multiple_of(unit) - program.state_bytes();
    let (Names { players, pieces, .. }, doc) = (names, docs::game(rules));
    let opener = if program.is_sided { quote!(rt::First) } else { quote!(rt::Anyone) };
    let [shape, endings, alignment] =
        [spelled(shape), spelled(&program.endings), spelled(program.alignment)];
    let ((move_type, packing), endings_last) = (moves(program), program.endings_last);
    quote! {
        type Cells = #cells;
        type Ply = rt::Ply<Cells>;
        type Loans = rt::Loans<#borrowers>;

        #[doc = #doc]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct State { #declared padding: [u8; #padding] }

        impl State {
            #[doc = "The position before the first move."]
            #[must_use]
            #[inline]
            pub const fn new() -> Self {
                Self { #started padding: [0; #padding] }
            }
        }

        #move_type

        impl rt::Native for State {
            type Cells = Cells;
            type Player = Player;
            type Piece = Piece;
            type Move = Move;
            type Room = [Move; #room];
            type Opener = #opener;

            const PLAYERS: &[Player] = &[#(Player::#players),*];
            const PIECES: &[Piece] = &[#(Piece::#pieces),*];
            const GRID: &rt::Grid<'static> = &GRID;
            const SHAPE: &rt::Shape = &rt::#shape;
            const ENDINGS: &[rt::facts::Reason] = { use rt::facts::*; &#endings };
            const HAS_CENSUS: bool = #has_census;
            const ENDINGS_LAST: bool = #endings_last;
            const ALIGNMENT: Option<rt::Alignment> = { use rt::{Alignment, facts::*}; #alignment };

            #[inline]
            fn description() -> &'static rt::Description {
                &DESCRIPTION
            }

            #[inline(always)]
            fn fields(&self) -> rt::Fields<'_, Cells> {
                rt::Fields { shape: <Self as rt::Native>::SHAPE, #viewed }
            }

            #[inline(always)]
            fn build(set: impl Fn(usize) -> Cells, number: impl Fn(rt::Bank, usize) -> u64) -> Self {
                Self { #built padding: [0; #padding] }
            }

            #packing
            #entries
        }
    }
}

/// The type of a move, and the methods that turn a ply into one and back.
fn moves(program: &Program) -> (TokenStream, TokenStream) {
    let (packing, bits) =
        (spelled(program.packing), parsed(&format!("u{}", program.packing.bits())));
    let parts = [quote!(victims), quote!(crossed)].into_iter().zip(program.packing.is_whole);
    let whole: Vec<_> = parts.filter_map(|(name, is_whole)| is_whole.then_some(name)).collect();
    let move_type = quote! {
        #[doc = "One whole decision. `Game::move_details` and `Game::format_move` say what it is."]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct Move { bits: #bits, #(#whole: Cells),* }

        const PACKING: rt::Packing = rt::#packing;
    };
    let methods = quote! {
        #[inline(always)]
        fn pack(ply: Ply) -> Move {
            Move { bits: PACKING.pack(ply) as #bits, #(#whole: ply.#whole),* }
        }

        #[inline(always)]
        fn unpack(chosen: Move) -> Ply {
            Ply { #(#whole: chosen.#whole,)* ..PACKING.unpack(chosen.bits.into()) }
        }
    };
    (move_type, methods)
}
