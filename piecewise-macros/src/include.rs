//! `piecewise!(include "x.game")` and `piecewise!(< include "x.game" >)`.

use std::path::{self, PathBuf};

use piecewise_compiler::{Code, Compilation, Style};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, LitStr, Token};

use crate::{folders, report};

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
    let (tracking, diagnostics) =
        (tracking(&compilation), diagnostics(&compilation, literal.span()));
    let items = compilation.emit(facade);
    quote!(#tracking #diagnostics #items)
}

/// Reports a file's errors and warnings at `span`, where it is named.
pub fn diagnostics(compilation: &Compilation, span: Span) -> TokenStream {
    let diagnostics = compilation.diagnostics().iter().map(|diagnostic| {
        let mut diagnostic = diagnostic.clone();
        if diagnostic.code == Code::UnreadableFile && diagnostic.span.is_none() {
            diagnostic.help =
                Some("the path starts from this source file's folder, or else the crate's".into());
        }
        report::diagnostic(&diagnostic, span, &compilation.render(&diagnostic, Style::Included))
    });
    diagnostics.collect()
}

/// Makes Cargo build again when any file that was read changes.
pub fn tracking(compilation: &Compilation) -> TokenStream {
    let files = compilation
        .paths()
        .filter_map(|path| path::absolute(path).ok())
        .filter(|path| path.is_file());
    let files = files.filter_map(|path| path.into_os_string().into_string().ok());
    quote!(#(const _: &[::core::primitive::u8] = ::core::include_bytes!(#files);)*)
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

fn resolve(literal: &LitStr) -> PathBuf {
    let folders = folders::around(literal.span(), &literal.token().to_string());
    let mut paths = folders.into_iter().map(|folder| folder.join(literal.value()));
    let found = paths.clone().find(|path| path.exists());
    found.or_else(|| paths.next()).unwrap_or_else(|| literal.value().into())
}
