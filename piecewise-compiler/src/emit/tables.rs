//! A program's data. Tables are byte strings, which rustc reads far faster than it evaluates constants.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::description::spelled;
use crate::program::{Automaton, Program, Used};

/// How many bytes each entry of a table of numbers takes.
pub fn entry_size(table: &[u32]) -> usize {
    match table.iter().max() {
        None | Some(..=0xff) => 1,
        Some(..=0xffff) => 2,
        _ => 4,
    }
}

pub fn emit(program: &Program, used: &Used) -> TokenStream {
    let (word, code) = (program.word, &program.code);
    let sets = used.set_tables.iter().map(|&number| {
        let words = code.set_tables[number].iter().flat_map(|&set| word.split(set));
        let size = word.bits().min(64) as usize / 8;
        (
            format_ident!("SETS_{number}"),
            words.flat_map(|it| it.to_le_bytes().into_iter().take(size)).collect(),
        )
    });
    let numbers = used.number_tables.iter().map(|&number| {
        let table = &code.number_tables[number];
        let size = entry_size(table);
        (
            format_ident!("NUMBERS_{number}"),
            table.iter().flat_map(|it| it.to_le_bytes().into_iter().take(size)).collect(),
        )
    });
    let statics = sets.chain(numbers).map(|(name, bytes): (_, Vec<u8>)| {
        let (length, bytes) = (bytes.len(), Literal::byte_string(&bytes));
        quote!(static #name: [u8; #length] = *#bytes;)
    });
    statics.chain(program.automaton.iter().map(automaton)).collect()
}

fn automaton(automaton: &Automaton) -> TokenStream {
    let Automaton {
        manner,
        gaits,
        points,
        edges,
        legs,
        ways,
        routes,
        offsets,
        promotions,
        promoted,
    } = automaton;
    let [manner, gaits, points, edges, legs] =
        [spelled(manner), spelled(gaits), spelled(points), spelled(edges), spelled(legs)];
    let [ways, routes, offsets, promotions, promoted] =
        [spelled(ways), spelled(routes), spelled(offsets), spelled(promotions), spelled(promoted)];
    quote! {
        static AUTOMATON: rt::walk::automaton::Automaton<'static> = {
            use rt::walk::automaton::*;
            Automaton {
                manner: #manner, gaits: &#gaits, points: &#points, edges: &#edges, legs: &#legs, ways: &#ways,
                routes: &#routes, offsets: &#offsets, promotions: &#promotions, promoted: &#promoted,
            }
        };
    }
}
