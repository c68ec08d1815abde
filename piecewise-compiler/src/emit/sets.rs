//! Expressions for sets of cells.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use crate::plan::{CellSet, Plan, Shift, Word};

/// A number with no type after it.
pub fn number(value: impl Into<i64>) -> Literal {
    Literal::i64_unsuffixed(value.into())
}

/// Joins `terms` with `|`; `empty` if there are none.
pub fn union(terms: impl IntoIterator<Item = TokenStream>, empty: TokenStream) -> TokenStream {
    terms.into_iter().reduce(|all, term| quote!(#all | #term)).unwrap_or(empty)
}

/// Chooses among `arms` by the player to move. Every player is in one arm.
pub fn by_player(arms: impl IntoIterator<Item = (Vec<u8>, TokenStream)>) -> TokenStream {
    by_number(&quote!(S::turn(self.turn)), arms)
}

/// Chooses among `arms` by the value of `selector`, and merges those that are alike.
pub fn by_number(
    selector: &TokenStream,
    arms: impl IntoIterator<Item = (Vec<u8>, TokenStream)>,
) -> TokenStream {
    let mut merged: Vec<(Vec<u8>, TokenStream)> = Vec::new();
    for (players, body) in arms {
        match merged.iter_mut().find(|(_, other)| other.to_string() == body.to_string()) {
            Some((others, _)) => others.extend(players),
            None => merged.push((players, body)),
        }
    }
    let last = merged.pop().map(|(_, body)| body).unwrap_or_default();
    if merged.is_empty() {
        return last;
    }
    let arms = merged.iter().map(|(players, body)| {
        let players = players.iter().map(|&player| number(player));
        quote!(#(#players)|* => { #body })
    });
    quote!(match #selector { #(#arms)* _ => { #last } })
}

impl Plan<'_> {
    pub(super) fn cells_type(&self) -> TokenStream {
        match self.layout.word() {
            Word::Narrow(bits) => quote::format_ident!("u{bits}").into_token_stream(),
            Word::Wide(words) => {
                let words = number(words);
                quote!(rt::Wide<#words>)
            }
        }
    }

    pub(super) fn constant(&self, set: &CellSet) -> TokenStream {
        let word = |first: u32, width: u32| {
            let value = set
                .range(first..first + width)
                .fold(0_u64, |value, bit| value | 1 << (bit - first));
            format!("{value:#x}_u{width}").parse::<Literal>().expect("this is an integer")
        };
        match self.layout.word() {
            Word::Narrow(bits) => word(0, bits).into_token_stream(),
            Word::Wide(words) => {
                let words = (0..words).map(|index| word(index * 64, 64));
                quote!(rt::Wide([#(#words),*]))
            }
        }
    }

    /// `cells` moved by `shift`. Intersect the result with real cells before using it.
    pub(super) fn shifted(&self, cells: &TokenStream, shift: &Shift) -> TokenStream {
        let by = number(shift.by);
        match shift.mask.as_ref().map(|mask| self.constant(mask)) {
            Some(mask) => quote!((#cells & #mask).shifted(#by)),
            None if cells.clone().into_iter().count() == 1 => quote!(#cells.shifted(#by)),
            None => quote!((#cells).shifted(#by)),
        }
    }

    pub(super) fn far_row(&self, player: u8) -> TokenStream {
        self.constant(
            &self.layout.set(|cell| self.rules.player(player).is_far(&self.rules.board, cell)),
        )
    }

    pub(super) fn promotion_zone(&self, piece: u8, player: u8) -> TokenStream {
        self.constant(&self.layout.set(|cell| self.rules.promotes_on(piece, player, cell)))
    }

    /// The members of a [`Pieces`](piecewise_runtime::native::Pieces) whose type is one of `wanted`.
    pub(super) fn typed(&self, pieces: &TokenStream, wanted: &[u8]) -> TokenStream {
        let everyone: Vec<u8> = (0..self.rules.player_count()).collect();
        self.of_types_in(pieces, &quote!(#pieces.occupied()), wanted, &everyone)
    }

    /// How many planes the types of piece need.
    pub(super) fn planes(&self) -> u32 {
        self.rules.pieces.len().next_power_of_two().ilog2()
    }

    /// The pieces among `cells`, all of which belong to `players`, whose type is one of `wanted`.
    pub(super) fn of_types(
        &self,
        cells: &TokenStream,
        wanted: &[u8],
        players: &[u8],
    ) -> TokenStream {
        self.of_types_in(&quote!(self.pieces), cells, wanted, players)
    }

    fn of_types_in(
        &self,
        pieces: &TokenStream,
        cells: &TokenStream,
        wanted: &[u8],
        players: &[u8],
    ) -> TokenStream {
        let unwanted: Vec<u8> = (self.rules.numbered_pieces())
            .filter(|(number, piece)| {
                !wanted.contains(number) && piece.owners.iter().any(|owner| players.contains(owner))
            })
            .map(|(number, _)| number)
            .collect();
        if unwanted.is_empty() {
            return cells.clone();
        }
        // Each term tests only the planes that tell a wanted type from all the unwanted ones.
        let mut terms: Vec<(u8, u8)> = Vec::new();
        for &piece in wanted {
            if terms.iter().all(|&(tested, value)| piece & tested != value) {
                let excludes_others =
                    |tested: u8| unwanted.iter().all(|other| (other ^ piece) & tested != 0);
                let tested = (0..8).fold(u8::MAX, |tested, plane| {
                    Some(tested & !(1 << plane))
                        .filter(|&fewer| excludes_others(fewer))
                        .unwrap_or(tested)
                });
                terms.push((tested, piece & tested));
            }
        }
        let terms = terms.into_iter().map(|(tested, value)| {
            let planes = (0..self.planes()).filter(|plane| tested >> plane & 1 == 1).map(|plane| {
                let (not, plane) = ((value >> plane & 1 == 0).then(|| quote!(!)), number(plane));
                quote!(#not #pieces.planes[#plane])
            });
            quote!(#(#planes)&*)
        });
        let types = union(terms, quote!(Cells::NONE));
        quote!(#cells & (#types))
    }
}

/// Whether the type in `piece` is one of `wanted`.
pub fn is_one_of(piece: &TokenStream, wanted: &[u8]) -> TokenStream {
    let wanted: Vec<Literal> = wanted.iter().map(|&piece| number(piece)).collect();
    if wanted.is_empty() { quote!(false) } else { quote!(::core::matches!(#piece, #(#wanted)|*)) }
}
