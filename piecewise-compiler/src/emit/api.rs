//! What users see of a game: its enums, and the standard traits of its state and moves.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs;
use super::names::Names;
use crate::rules::Rules;

pub fn emit(rules: &Rules, names: &Names) -> TokenStream {
    let players = rules.players.iter().map(|player| (player.name.as_str(), player.doc.as_str()));
    let pieces = rules.pieces.iter().map(|piece| (piece.name.as_str(), piece.doc.as_str()));
    let player = enumeration(&quote!(Player), "player", &names.players, players.collect());
    let piece = enumeration(&quote!(Piece), "piece", &names.pieces, pieces.collect());
    quote! {
        #[doc = "The players, in turn order."]
        #player

        #[doc = "The types of piece."]
        #piece

        rt::with_serde!();

        impl Default for State {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        impl ::core::str::FromStr for State {
            type Err = rt::PositionError;

            #[inline]
            fn from_str(text: &str) -> Result<Self, Self::Err> {
                rt::Game::with_position(&Self::new(), text)
            }
        }

        impl ::core::fmt::Display for State {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(&rt::Game::position(self))
            }
        }

        impl ::core::fmt::Debug for State {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                rt::debug_state(self, formatter)
            }
        }

        impl ::core::fmt::Debug for Move {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                rt::debug_move::<State>(*self, formatter)
            }
        }
    }
}

/// `written` holds each variant's name and doc as the file has them.
fn enumeration(
    name: &TokenStream,
    noun: &str,
    variants: &[Ident],
    written: Vec<(&str, &str)>,
) -> TokenStream {
    let docs: Vec<String> =
        written.iter().map(|(name, doc)| docs::variant(noun, name, doc)).collect();
    let texts = written.into_iter().map(|(name, _)| name);
    quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name {
            #(#[doc = #docs] #variants,)*
        }

        impl From<#name> for usize {
            #[inline]
            fn from(value: #name) -> Self {
                value as Self
            }
        }

        impl ::core::fmt::Display for #name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad([#(#texts),*][*self as usize])
            }
        }
    }
}
