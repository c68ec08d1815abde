//! Program to Rust. It only prints: every decision has been made by `plan`.

mod api;
mod description;
mod docs;
mod expressions;
mod functions;
mod names;
mod scenery;
mod state;
mod tables;

use proc_macro2::TokenStream;
use quote::quote;

use self::functions::Printer;
use self::names::Names;
use crate::program::Program;
use crate::rules::Rules;

/// Reads Rust that holds no text of the author's, and so was simply written as a string.
fn parsed(code: &str) -> TokenStream {
    code.parse().expect("the emitter writes valid Rust")
}

/// `rules` gives the names and the description, and `program` all that happens in play.
pub fn emit(rules: &Rules, program: &Program, facade: &TokenStream) -> TokenStream {
    let (names, used) = (Names::new(rules), program.code.used());
    let (api, description) = (api::emit(rules, &names), description::emit(rules, program));
    let [entries, functions] = Printer::all(program, &used).map(|code| parsed(&code));
    let state = state::emit(rules, program, &names, &entries);
    let tables = tables::emit(program, &used);

    let Names { module, game, state_in_module, .. } = &names;
    let module_doc = format!("The state, players, pieces and moves of `{}`.", rules.name);
    let game_doc = docs::game(rules);
    // The items live one module down, where no name of the author's can shadow anything. The
    // alias is no `use`, which would be ambiguous wherever a crate has the module's name.
    quote! {
        #[doc = #module_doc]
        #[allow(non_snake_case, unused_imports)]
        pub mod #module {
            pub use self::generated::{Move, Piece, Player, State as #state_in_module};

            #[allow(dead_code, non_camel_case_types, unreachable_code, unreachable_patterns, unused_assignments, unused_labels, unused_braces, unused_mut, unused_parens, unused_variables)]
            #[allow(clippy::all, clippy::nursery, clippy::pedantic)]
            mod generated {
                use #facade::__native::{self as rt, Cells as _, Side as _, Sink as _};

                #api
                #description
                #state
                #functions
                #tables
            }
        }

        #[doc = #game_doc]
        #[allow(dead_code, non_camel_case_types)]
        pub type #game = #module::#state_in_module;
    }
}
