//! Plan to Rust.
//!
//! Each strategy is a file with its precondition at the top. It contributes statements to the two
//! methods that offer moves, and any helpers that those need.

mod api;
mod description;
mod docs;
mod endings;
mod jumps;
mod names;
mod placement;
mod sets;
mod state;
mod steps;
mod walk;

use proc_macro2::TokenStream;
use quote::quote;

use crate::plan::Plan;
use names::Names;

/// What one strategy adds to the generated state.
#[derive(Default)]
struct Strategy {
    /// Offers moves that rule out all others, and evaluates to whether there were any.
    compulsory: Option<TokenStream>,
    /// Offers moves for when none is compulsory.
    ordinary: TokenStream,
    /// Methods of the state.
    helpers: TokenStream,
}

pub fn emit(plan: &Plan, facade: &TokenStream) -> TokenStream {
    let names = Names::new(plan.rules);
    let strategies =
        [placement::emit(plan), steps::emit(plan), jumps::emit(plan), walk::emit(plan)];
    let api = api::emit(plan, &names);
    let description = description::emit(plan);
    let state = state::emit(plan, &names, &strategies);

    let Names { module, game, state_in_module, .. } = &names;
    let module_doc = format!("The state, players, pieces and moves of `{}`.", plan.rules.name);
    let game_doc = docs::game(plan.rules);
    // The items live one module down, where no name of the author's can shadow anything. The
    // alias is no `use`, which would be ambiguous wherever a crate has the module's name.
    quote! {
        #[doc = #module_doc]
        #[allow(non_snake_case, unused_imports)]
        pub mod #module {
            pub use self::generated::{Move, Piece, Player, State as #state_in_module};

            #[allow(dead_code, non_camel_case_types, unused_mut, unused_parens, unused_variables)]
            mod generated {
                use #facade::__native::{self as rt, Cells as _};

                #api
                #description
                #state
            }
        }

        #[doc = #game_doc]
        #[allow(dead_code, non_camel_case_types)]
        pub type #game = #module::#state_in_module;
    }
}
