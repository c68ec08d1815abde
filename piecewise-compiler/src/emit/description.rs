//! The static data of a game: its description, and the map between cells and bits.

use std::fmt::Debug;

use piecewise_runtime::engine::{Named, Script};
use piecewise_runtime::{Description, PieceInfo, PlayerInfo};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::program::Program;
use crate::rules::Rules;

/// A plain value of the runtime's, whose `Debug` form is how it is written in Rust.
pub fn spelled(value: impl Debug) -> TokenStream {
    format!("{value:?}").parse().expect("plain data is valid Rust")
}

pub fn emit(rules: &Rules, program: &Program) -> TokenStream {
    let Description {
        name,
        doc,
        variant_names,
        board,
        players,
        pieces,
        setup,
        castles,
        looks,
        pictures,
        former_fingerprints,
        script,
        facts,
    } = rules.describe();
    let counts =
        [players.len(), pieces.len(), setup.len(), castles.len(), looks.len(), pictures.len()];
    let [player_count, piece_count, setup_count, castle_count, look_count, picture_count] = counts;
    let players = players.iter().map(|PlayerInfo { name, forward, colour }| {
        let [forward, colour] = [spelled(forward), spelled(colour)];
        quote!(rt::PlayerInfo { name: rt::Cow::Borrowed(#name), forward: #forward, colour: #colour })
    });
    let (looks, pictures) =
        (spelled(looks), pictures.iter().map(|bytes| Literal::byte_string(bytes)));
    let pieces = pieces.iter().map(|PieceInfo { name, symbol, facts }| {
        let facts = spelled(facts);
        quote!(rt::PieceInfo { name: rt::Cow::Borrowed(#name), symbol: rt::Cow::Borrowed(#symbol), facts: #facts })
    });

    let variant_count = variant_names.len();
    let (script_statics, script) = self::script(&script);
    let (former_fingerprints, bits) = (former_fingerprints.iter(), spelled(&program.grid.0));
    let [shape, cells, setup, castles, facts] = [
        spelled(board),
        spelled(&program.grid.1),
        spelled(setup),
        spelled(castles),
        spelled(facts),
    ];
    quote! {
        use self::data::{DESCRIPTION, GRID};

        mod data {
            use super::rt::{self, facts::*};

            pub static GRID: rt::Grid<'static> = rt::Grid { board: #shape, bits: &#bits, cells: &#cells };
            static PLAYERS: [rt::PlayerInfo; #player_count] = [#(#players),*];
            static PIECES: [rt::PieceInfo; #piece_count] = [#(#pieces),*];
            static SETUP: [(Cell, Occupant); #setup_count] = #setup;
            static CASTLES: [Castle; #castle_count] = #castles;
            static LOOKS: [Look; #look_count] = #looks;
            static PICTURES: [rt::Cow<'static, [u8]>; #picture_count] = [#(rt::Cow::Borrowed(#pictures)),*];
            static VARIANT_NAMES: [rt::Cow<'static, str>; #variant_count] = [#(rt::Cow::Borrowed(#variant_names)),*];
            #script_statics
            pub static DESCRIPTION: rt::Description = rt::Description {
                name: rt::Cow::Borrowed(#name),
                doc: rt::Cow::Borrowed(#doc),
                variant_names: rt::Cow::Borrowed(&VARIANT_NAMES),
                board: GRID.board,
                players: rt::Cow::Borrowed(&PLAYERS),
                pieces: rt::Cow::Borrowed(&PIECES),
                setup: rt::Cow::Borrowed(&SETUP),
                castles: rt::Cow::Borrowed(&CASTLES),
                looks: rt::Cow::Borrowed(&LOOKS),
                pictures: rt::Cow::Borrowed(&PICTURES),
                former_fingerprints: rt::Cow::Borrowed(&[#(#former_fingerprints),*]),
                script: #script,
                facts: #facts,
            };
        }
    }
}

/// The statics that a script borrows, and the script.
fn script(script: &Script) -> (TokenStream, TokenStream) {
    fn list<T: Debug>(name: &TokenStream, kind: &TokenStream, items: &[Named<T>]) -> TokenStream {
        let (count, names, facts) = (
            items.len(),
            items.iter().map(|item| &*item.name),
            items.iter().map(|item| spelled(&item.facts)),
        );
        quote!(static #name: [rt::Named<#kind>; #count] = [#(rt::Named { name: rt::Cow::Borrowed(#names), facts: #facts }),*];)
    }
    let Script {
        steps,
        answers,
        registers,
        armies,
        reasons,
        replacements,
        memories,
        keeps_last_move,
    } = script;
    let statics = [
        list(&quote!(STEPS), &quote!(Stage), steps),
        list(&quote!(ANSWERS), &quote!(()), answers),
        list(&quote!(REGISTERS), &quote!(Register), registers),
        list(&quote!(ARMIES), &quote!(()), armies),
        list(&quote!(REASONS), &quote!(()), reasons),
    ];
    let replacements = spelled(replacements);
    let script = quote! {
        rt::Script {
            steps: rt::Cow::Borrowed(&STEPS),
            answers: rt::Cow::Borrowed(&ANSWERS),
            registers: rt::Cow::Borrowed(&REGISTERS),
            armies: rt::Cow::Borrowed(&ARMIES),
            reasons: rt::Cow::Borrowed(&REASONS),
            replacements: rt::Cow::Borrowed(&#replacements),
            memories: #memories,
            keeps_last_move: #keeps_last_move,
        }
    };
    (statics.into_iter().collect(), script)
}
