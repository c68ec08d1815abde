//! The procedural half of `piecewise!`. Depend on the `piecewise` crate, which documents it.

mod folders;
mod include;
mod inline;
mod report;

use piecewise_compiler::{BUNDLED, Compilation};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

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

/// Expands the file stem of a bundled game, inside the facade. That crate is published without the
/// files, so it cannot include them.
#[doc(hidden)]
#[proc_macro]
pub fn bundled(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let wanted = input.to_string();
    let Some((stem, text)) = BUNDLED.iter().find(|(stem, _)| *stem == wanted) else {
        return report::error(Span::call_site(), "there is no such bundled game").into();
    };
    let compilation = Compilation::of_text(&format!("{stem}.game"), text);
    let (diagnostics, items) =
        (include::diagnostics(&compilation, Span::call_site()), compilation.emit(&quote!(crate)));
    quote!(#diagnostics #items).into()
}
