//! Keeps the state's helper methods out of the user's way.
//!
//! The state is a type of the user's own crate, and they may give it methods. A helper called
//! `is_attacked` would clash with theirs, so each gets two underscores.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};

/// `code` with every function of `helpers` renamed, where it is defined and where it is used.
pub fn with_private_names(code: TokenStream, helpers: &TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = helpers.clone().into_iter().collect();
    let names = tokens.windows(2).filter_map(|pair| match pair {
        [TokenTree::Ident(keyword), TokenTree::Ident(name)] if keyword == "fn" => {
            Some(name.to_string())
        }
        _ => None,
    });
    renamed(code, &names.collect())
}

fn renamed(code: TokenStream, names: &BTreeSet<String>) -> TokenStream {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let names_a_function = |index: usize| {
        let is_called = match tokens.get(index + 1) {
            Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Parenthesis,
            next => matches!(next, Some(TokenTree::Punct(mark)) if mark.as_char() == ':'),
        };
        match &tokens[..index] {
            [.., TokenTree::Ident(keyword)] => keyword == "fn",
            [.., TokenTree::Ident(owner), _, TokenTree::Punct(mark)] if mark.as_char() == ':' => {
                owner == "Self"
            }
            [.., TokenTree::Punct(mark)] => mark.as_char() == '.' && is_called,
            _ => false,
        }
    };
    let rename = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), renamed(group.stream(), names)).into()
        }
        TokenTree::Ident(name) if names_a_function(index) && names.contains(&name.to_string()) => {
            Ident::new(&format!("__{name}"), name.span()).into()
        }
        other => other.clone(),
    };
    tokens.iter().enumerate().map(rename).collect()
}
