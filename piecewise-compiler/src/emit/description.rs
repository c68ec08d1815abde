//! The static data of a game: its description, and the map between cells and bits.

use std::fmt::Debug;

use piecewise_runtime::native::Grid;
use piecewise_runtime::{Board, Description, PieceInfo, PlayerInfo};
use proc_macro2::TokenStream;
use quote::quote;

use super::sets::number;
use crate::plan::Plan;

/// A plain value of the runtime's, whose `Debug` form is how it is written in Rust.
pub fn spelled(value: impl Debug) -> TokenStream {
    format!("{value:?}").parse().expect("a variant with numbers in it is valid Rust")
}

pub fn emit(plan: &Plan) -> TokenStream {
    let Description {
        name,
        doc,
        board,
        players,
        pieces,
        capture,
        has_clock,
        is_stacked,
        starts_without_lines,
    } = plan.rules.describe();
    let (player_count, piece_count, capture) = (players.len(), pieces.len(), spelled(capture));
    let players = players.iter().map(player);
    let pieces = pieces.iter().map(piece);
    let grid = grid(plan, board);
    quote! {
        #grid

        static PLAYERS: [rt::PlayerInfo; #player_count] = [#(#players),*];
        static PIECES: [rt::PieceInfo; #piece_count] = [#(#pieces),*];
        static DESCRIPTION: rt::Description = rt::Description {
            name: rt::Cow::Borrowed(#name),
            doc: rt::Cow::Borrowed(#doc),
            board: GRID.board,
            players: rt::Cow::Borrowed(&PLAYERS),
            pieces: rt::Cow::Borrowed(&PIECES),
            capture: rt::CaptureRule::#capture,
            has_clock: #has_clock,
            is_stacked: #is_stacked,
            starts_without_lines: #starts_without_lines,
        };
    }
}

fn player(PlayerInfo { name, forward }: &PlayerInfo) -> TokenStream {
    let forward =
        forward.map(spelled).map_or(quote!(None), |facing| quote!(Some(rt::Facing::#facing)));
    quote!(rt::PlayerInfo { name: rt::Cow::Borrowed(#name), forward: #forward })
}

fn piece(info: &PieceInfo) -> TokenStream {
    let PieceInfo { name, symbol, has_written_symbol, owners, is_placed, is_promoted } = info;
    quote! {
        rt::PieceInfo {
            name: rt::Cow::Borrowed(#name),
            symbol: rt::Cow::Borrowed(#symbol),
            has_written_symbol: #has_written_symbol,
            owners: #owners,
            is_placed: #is_placed,
            is_promoted: #is_promoted,
        }
    }
}

fn grid(plan: &Plan, board: Board) -> TokenStream {
    let layout = &plan.layout;
    let bit =
        |cell| if board.is_playable(cell) { layout.bit(cell) } else { Grid::UNPLAYABLE.into() };
    let bits = board.rectangle().map(bit).map(number);
    let mut cells = vec![quote!([0, 0]); layout.width() as usize];
    for cell in board.cells() {
        let (row, column) = (number(cell.row), number(cell.column));
        cells[layout.bit(cell) as usize] = quote!([#row, #column]);
    }
    let Board { rows, columns, playable, labels, gravity } = board;
    let (playable, labels) = (spelled(playable), spelled(labels));
    quote! {
        static GRID: rt::Grid = rt::Grid {
            board: rt::Board {
                rows: #rows,
                columns: #columns,
                playable: rt::Playable::#playable,
                labels: rt::Labels::#labels,
                gravity: #gravity,
            },
            bits: &[#(#bits),*],
            cells: &[#(#cells),*],
        };
    }
}
