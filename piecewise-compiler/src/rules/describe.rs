//! What front ends are told about the rules.

use piecewise_runtime::{Description, PieceInfo, PlayerInfo};

use super::Rules;

impl Rules {
    pub fn describe(&self) -> Description {
        let players = (self.players.iter())
            .map(|player| PlayerInfo { name: player.name.clone().into(), forward: player.forward });
        let pieces = self.numbered_pieces().map(|(number, piece)| PieceInfo {
            name: piece.name.clone().into(),
            symbol: piece.symbol.clone().into(),
            has_written_symbol: piece.has_written_symbol,
            owners: piece.owners.iter().fold(0, |owners, owner| owners | 1 << owner),
            is_placed: piece.is_placed,
            is_promoted: self.pieces.iter().any(|other| other.promotion == Some(number)),
        });
        Description {
            name: self.name.clone().into(),
            doc: self.doc.clone().into(),
            board: self.board,
            players: players.collect(),
            pieces: pieces.collect(),
            capture: self.capture,
            has_clock: self.has_clock(),
            is_stacked: self.is_stacked(),
            starts_without_lines: !(0..self.player_count())
                .any(|player| self.starts_with_line(player)),
        }
    }
}
