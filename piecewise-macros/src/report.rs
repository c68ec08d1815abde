//! Makes rustc show a diagnostic.

use piecewise_compiler::Diagnostic;
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

pub fn diagnostic(diagnostic: &Diagnostic, span: Span, message: &str) -> TokenStream {
    if diagnostic.is_error() { error(span, message) } else { warning(span, message) }
}

pub fn error(span: Span, message: &str) -> TokenStream {
    error_between(span, span, message)
}

/// rustc underlines from a macro call's first token to its last.
pub fn error_between(first: Span, last: Span, message: &str) -> TokenStream {
    let (name, arguments) =
        (quote_spanned!(first=> ::core::compile_error!), quote_spanned!(last=> { #message }));
    quote!(#name #arguments)
}

/// Stable Rust has no way for a macro to warn, except by using something deprecated.
fn warning(span: Span, message: &str) -> TokenStream {
    let name = quote_spanned!(span=> RULE);
    quote! {
        const _: () = {
            #[deprecated(note = #message)]
            const #name: () = ();
            #name
        };
    }
}
