//! The static data of a game: its description, and the map between cells and bits.

use std::fmt::Debug;

use piecewise_runtime::engine::{Named, Script};
use piecewise_runtime::facts::{Repertoire, Strategy};
use piecewise_runtime::rulebook::Passage;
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
        shuffle,
        scenery,
        forms,
        looks,
        pictures,
        former_fingerprints,
        script,
        rulebook,
        strategy,
        repertoire,
        facts,
    } = rules.describe();
    let repertoire = self::repertoire(&repertoire);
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
    let regions = list(&quote!(REGIONS), &quote!(Region), &scenery.regions);
    let (shuffle, forms, scenery) =
        (spelled(shuffle), spelled(forms), super::scenery::emit(&scenery));
    let ((script_statics, script), rulebook) = (self::script(&script), self::rulebook(&rulebook));
    let strategy = self::strategy(&strategy);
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
            #rulebook
            #regions
            pub static DESCRIPTION: rt::Description = rt::Description {
                name: rt::Cow::Borrowed(#name),
                doc: rt::Cow::Borrowed(#doc),
                variant_names: rt::Cow::Borrowed(&VARIANT_NAMES),
                board: GRID.board,
                players: rt::Cow::Borrowed(&PLAYERS),
                pieces: rt::Cow::Borrowed(&PIECES),
                setup: rt::Cow::Borrowed(&SETUP),
                castles: rt::Cow::Borrowed(&CASTLES),
                shuffle: rt::Cow::Borrowed(&#shuffle),
                scenery: #scenery,
                forms: #forms,
                looks: rt::Cow::Borrowed(&LOOKS),
                pictures: rt::Cow::Borrowed(&PICTURES),
                former_fingerprints: rt::Cow::Borrowed(&[#(#former_fingerprints),*]),
                script: #script,
                rulebook: rt::Cow::Borrowed(&rulebook::PASSAGES),
                strategy: #strategy,
                repertoire: #repertoire,
                facts: #facts,
            };
        }
    }
}

fn strategy(Strategy { aims, strokes, goals, regions }: &Strategy) -> TokenStream {
    let [aims, strokes, goals, regions] =
        [spelled(aims), spelled(strokes), spelled(goals), spelled(regions)];
    quote! {
        Strategy {
            aims: #aims,
            strokes: rt::Cow::Borrowed(&#strokes),
            goals: rt::Cow::Borrowed(&#goals),
            regions: rt::Cow::Borrowed(&#regions),
        }
    }
}

fn repertoire(repertoire: &Repertoire) -> TokenStream {
    let Repertoire {
        reaches,
        promotions,
        jumpers,
        has_ties,
        symmetries,
        secrets,
        most_quiet_moves,
    } = repertoire;
    let [reaches, promotions, jumpers, secrets] =
        [spelled(reaches), spelled(promotions), spelled(jumpers), spelled(secrets)];
    quote! {
        Repertoire {
            reaches: rt::Cow::Borrowed(&#reaches),
            promotions: rt::Cow::Borrowed(&#promotions),
            jumpers: rt::Cow::Borrowed(&#jumpers),
            has_ties: #has_ties,
            symmetries: #symmetries,
            secrets: rt::Cow::Borrowed(&#secrets),
            most_quiet_moves: #most_quiet_moves,
        }
    }
}

fn rulebook(passages: &[Passage]) -> TokenStream {
    let count = passages.len();
    let passages = passages.iter().map(|Passage { section, topic, depth, name, text }| {
        let [section, topic] = [spelled(section), spelled(topic)];
        quote!(Passage { section: #section, topic: #topic, depth: #depth, name: Borrowed(#name), text: Borrowed(#text) })
    });
    quote! {
        mod rulebook {
            #[allow(unused_imports)]
            use super::rt::{Cow::Borrowed, facts::Reason::*, rulebook::{Limit::*, Passage, Section::*, Topic::*}};

            pub static PASSAGES: [Passage; #count] = [#(#passages),*];
        }
    }
}

/// A static of named items.
fn list<T: Debug>(name: &TokenStream, kind: &TokenStream, items: &[Named<T>]) -> TokenStream {
    let (count, names, facts) = (
        items.len(),
        items.iter().map(|item| &*item.name),
        items.iter().map(|item| spelled(&item.facts)),
    );
    quote!(static #name: [rt::Named<#kind>; #count] = [#(rt::Named { name: rt::Cow::Borrowed(#names), facts: #facts }),*];)
}

/// The statics that a script borrows, and the script.
fn script(script: &Script) -> (TokenStream, TokenStream) {
    let Script {
        steps,
        answers,
        registers,
        marks,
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
        list(&quote!(MARKS), &quote!(CellMask), marks),
        list(&quote!(ARMIES), &quote!(()), armies),
        list(&quote!(REASONS), &quote!(bool), reasons),
    ];
    let replacements = spelled(replacements);
    let script = quote! {
        rt::Script {
            steps: rt::Cow::Borrowed(&STEPS),
            answers: rt::Cow::Borrowed(&ANSWERS),
            registers: rt::Cow::Borrowed(&REGISTERS),
            marks: rt::Cow::Borrowed(&MARKS),
            armies: rt::Cow::Borrowed(&ARMIES),
            reasons: rt::Cow::Borrowed(&REASONS),
            replacements: rt::Cow::Borrowed(&#replacements),
            memories: #memories,
            keeps_last_move: #keeps_last_move,
        }
    };
    (statics.into_iter().collect(), script)
}
