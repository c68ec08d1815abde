//! The procedural half of `piecewise!`. Depend on the `piecewise` crate, which documents it.

mod include;
mod inline;
mod report;

use proc_macro2::{Span, TokenStream, TokenTree};

/// Expands `[path to the facade] input`.
#[doc(hidden)]
#[proc_macro]
pub fn compile(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut tokens = TokenStream::from(input).into_iter();
    let Some(TokenTree::Group(facade)) = tokens.next() else {
        return report::error(Span::call_site(), "call `piecewise::piecewise!` instead").into();
    };
    let input: TokenStream = tokens.collect();
    if include::is_include(&input) {
        include::expand(input, &facade.stream()).into()
    } else {
        inline::expand(input, &facade.stream()).into()
    }
}
