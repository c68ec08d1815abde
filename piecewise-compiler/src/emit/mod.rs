//! Plan to Rust.
//!
//! Each strategy is a file with its precondition at the top. Most contribute statements to the
//! method that offers moves, which `offer.rs` puts together. `census.rs` and `alignment.rs` give
//! whole kernels.

mod alignment;
mod api;
mod apply;
mod attacks;
mod castling;
mod census;
mod description;
mod docs;
mod endings;
mod floods;
mod jumps;
mod leg;
mod limits;
mod logic;
mod masks;
mod names;
mod offer;
mod placement;
mod powers;
mod private;
mod reaches;
mod scripted;
mod sets;
mod state;
mod steps;
mod tables;
mod turn;
mod walk;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::plan::Plan;
use names::Names;
use tables::Tables;

/// What one part of the emitter adds to the generated module.
#[derive(Default)]
struct Part {
    /// Statements of `offer`, which has `sink`, `cpu`, `only_captures`, and the sets `own`, `enemy`,
    /// `empty`, `occupied`, `allowed`, and `movers`: the own pieces that may move now.
    offers: TokenStream,
    /// Methods of the state.
    helpers: TokenStream,
    /// Items of the state's `Native` implementation.
    native: TokenStream,
    /// Items of the module.
    items: TokenStream,
}

/// The attribute for a large function that a kernel must inline to run with the CPU's features. A
/// debug build would gain nothing from that but code.
struct Hot;

impl ToTokens for Hot {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(quote!(#[cfg_attr(not(debug_assertions), inline(always))]));
    }
}

impl FromIterator<Self> for Part {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        let mut whole = Self::default();
        for part in parts {
            whole.offers.extend(part.offers);
            whole.helpers.extend(part.helpers);
            whole.native.extend(part.native);
            whole.items.extend(part.items);
        }
        whole
    }
}

pub fn emit(plan: &Plan, facade: &TokenStream) -> TokenStream {
    let names = Names::new(plan.rules);
    let tables = &mut Tables::new(plan);
    let parts = [
        offer::emit(plan, tables),
        apply::emit(plan),
        attacks::emit(plan, tables),
        endings::emit(plan),
        turn::emit(plan),
        census::emit(plan),
        alignment::emit(plan),
    ];
    let has_logic = plan.rules.is_scripted() || plan.rules.script.needs.attacks;
    let logic = has_logic.then(|| [powers::emit(plan), limits::emit(plan)]);
    let api = api::emit(plan, &names);
    let description = description::emit(plan);
    let state =
        state::emit(plan, &names, parts.into_iter().chain(logic.into_iter().flatten()).collect());
    let tables = tables.statics();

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

            #[allow(dead_code, non_camel_case_types, unreachable_code, unreachable_patterns, unused_assignments, unused_braces, unused_mut, unused_parens, unused_variables)]
            #[allow(clippy::all, clippy::nursery, clippy::pedantic)]
            mod generated {
                use #facade::__native::{self as rt, Cells as _, Side as _, Sink as _};

                #api
                #description
                #state
                #tables
            }
        }

        #[doc = #game_doc]
        #[allow(dead_code, non_camel_case_types)]
        pub type #game = #module::#state_in_module;
    }
}
