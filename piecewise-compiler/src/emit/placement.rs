//! Placement, for every game that places pieces: the open cells are one set.
//!
//! Under gravity, a column's open cell lies just above its stack if pieces are always stacked.
//! Otherwise each piece casts a shadow down its column, and the open cell lies just above that.

use piecewise_runtime::engine::Playable;
use proc_macro2::TokenStream;
use quote::quote;

use super::Strategy;
use super::sets::{by_player, number};
use crate::plan::Plan;

pub fn emit(plan: &Plan) -> Strategy {
    let rules = plan.rules;
    if !rules.has_placement() {
        return Strategy::default();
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
    Strategy { ordinary: quote!(let open = #open; #offers), ..Strategy::default() }
}

fn open_cells(plan: &Plan) -> TokenStream {
    let board = plan.rules.board;
    // The rows from a playable cell to the next in its column.
    let gap = if board.playable == Playable::All { 1 } else { 2 };
    let Some(up) = plan.layout.shift([-gap, 0]).filter(|_| board.gravity) else {
        return quote!(self.empty());
    };
    let by = number(up.by);
    if plan.rules.is_stacked() {
        let floor = plan.constant(&plan.layout.set(|cell| board.offset(cell, gap, 0).is_none()));
        return quote!((self.pieces.occupied().shifted(#by) | #floor) & self.empty());
    }
    let doublings =
        (0..board.rows.next_power_of_two().ilog2()).map(|doubling| number(-up.by << doubling));
    quote!({
        let mut shadow = self.pieces.occupied();
        #(shadow = shadow | shadow.shifted(#doublings);)*
        let clear = PLAYABLE & !shadow;
        clear & !clear.shifted(#by)
    })
}
