//! Placement, for every game that places pieces: the open cells are one set.
//!
//! Under gravity, a column's open cell lies just above its stack if pieces are always stacked.
//! Otherwise each piece casts a shadow down its column, and the open cell is the lowest outside it.

use piecewise_runtime::engine::{CellMask, Playable};
use proc_macro2::TokenStream;
use quote::quote;

use super::Part;
use super::sets::{by_player, number};
use crate::plan::Plan;

pub fn emit(plan: &Plan) -> Part {
    let rules = plan.rules;
    if !rules.has_placement() {
        return Part::default();
    }
    let open = open_cells(plan);
    let offers = by_player((0..rules.player_count()).map(|player| {
        let placed: Vec<_> = rules.placed_by(player).map(number).collect();
        let offers = match placed.as_slice() {
            [only] => quote!(sink.set(rt::Group::placing(#only), open);),
            [] => quote!(),
            several => {
                quote!(for piece in [#(#several),*] { sink.set(rt::Group::placing(piece), open); })
            }
        };
        (vec![player], offers)
    }));
    Part { offers: quote!(let open = (#open) & allowed; #offers), ..Part::default() }
}

fn open_cells(plan: &Plan) -> TokenStream {
    let board = plan.rules.board;
    // The rows from a playable cell to the next in its column.
    let gap = if board.playable == Playable::All { 1 } else { 2 };
    if !board.gravity {
        return quote!(self.empty());
    }
    let up = plan.layout.distance([-gap, 0]);
    if plan.rules.is_stacked() && board.missing == CellMask::default() {
        let (up, floor) = (
            number(up),
            plan.constant(&plan.layout.set(|cell| board.offset(cell, gap, 0).is_none())),
        );
        return quote!((occupied.shifted(#up) | #floor) & empty);
    }
    let doublings = |by: i32| {
        (0..board.rows.next_power_of_two().ilog2()).map(move |doubling| number(by << doubling))
    };
    let (downwards, upwards, up) = (doublings(-up), doublings(up), number(up));
    quote!({
        let mut shadow = occupied;
        #(shadow |= shadow.shifted(#downwards);)*
        let clear = PLAYABLE & !shadow;
        let mut higher = clear.shifted(#up);
        #(higher |= higher.shifted(#upwards);)*
        clear & !higher
    })
}
