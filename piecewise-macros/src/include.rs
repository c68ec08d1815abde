//! `piecewise!(include "x.game")` and `piecewise!(< include "x.game" >)`.

use std::env;
use std::path::{self, PathBuf};

use piecewise_compiler::{Code, Compilation, Style};
use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitStr, Token};

use crate::report;

/// Whether the input means to name a file, however badly.
pub fn is_include(input: &TokenStream) -> bool {
    match input.clone().into_iter().next() {
        Some(TokenTree::Ident(word)) => word == "include",
        Some(TokenTree::Punct(mark)) => mark.as_char() == '<',
        Some(TokenTree::Literal(_)) => true,
        _ => false,
    }
}

pub fn expand(input: TokenStream, facade: &TokenStream) -> TokenStream {
    let literal = match path_literal.parse2(input) {
        Ok(literal) => literal,
        Err(error) => return report::error(error.span(), "expected `include \"name.game\"`"),
    };
    let path = resolve(&literal);
    let compilation = Compilation::of_file(&path);
    let diagnostics = compilation.diagnostics().iter().map(|diagnostic| {
        let mut diagnostic = diagnostic.clone();
        if diagnostic.code == Code::UnreadableFile {
            diagnostic.help =
                Some("the path starts from this source file's folder, or else the crate's".into());
        }
        report::diagnostic(
            &diagnostic,
            literal.span(),
            &compilation.render(&diagnostic, Style::Included),
        )
    });
    // This is what makes Cargo build again when the file changes.
    let absolute = path::absolute(&path).ok().filter(|path| path.is_file());
    let tracking = absolute.as_deref().and_then(|path| path.to_str()).map(|path| {
        quote!(
            const _: &[::core::primitive::u8] = ::core::include_bytes!(#path);
        )
    });
    let items = compilation.emit(facade);
    quote!(#tracking #(#diagnostics)* #items)
}

fn path_literal(input: ParseStream) -> syn::Result<LitStr> {
    let is_bracketed = input.parse::<Option<Token![<]>>()?.is_some();
    let word: Ident = input.parse()?;
    if word != "include" {
        return Err(syn::Error::new(word.span(), "expected `include`"));
    }
    let literal = input.parse()?;
    if is_bracketed {
        input.parse::<Token![>]>()?;
    }
    Ok(literal)
}

/// Looks beside the file that holds the literal, then in the crate's root. Doctests and editors
/// have no such file.
fn resolve(literal: &LitStr) -> PathBuf {
    let beside = literal.span().local_file().and_then(|file| Some(file.parent()?.to_owned()));
    let root = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let mut paths = beside.into_iter().chain(root).map(|folder| folder.join(literal.value()));
    let found = paths.clone().find(|path| path.exists());
    found.or_else(|| paths.next()).unwrap_or_else(|| literal.value().into())
}
