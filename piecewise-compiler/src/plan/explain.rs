//! Says in words what the plan chose, and what kept it from faster choices.

use super::{Plan, Safety, Word, masks};
use crate::rules::Piece;

impl Plan<'_> {
    /// A line for the cells, one for each piece, and one for each strategy of the whole game.
    pub fn explain(&self) -> Vec<String> {
        let pieces = self
            .rules
            .numbered_pieces()
            .map(|(number, piece)| (piece.name.as_str(), self.of_piece(number, piece)));
        let mut rows = vec![("cells", self.of_cells())];
        rows.extend(pieces);
        rows.extend(self.of_chains().map(|words| ("chains", words)));
        rows.extend(self.of_safety().map(|words| ("legality", words)));
        rows.extend([("perft", self.of_perft()), ("playouts", self.of_playouts())]);
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        rows.into_iter().map(|(name, words)| format!("{name:width$}  {words}")).collect()
    }

    fn of_cells(&self) -> String {
        let kind = match self.layout.word() {
            Word::Narrow(bits) => format!("one u{bits}"),
            Word::Wide(words) => format!("{words} words of 64"),
        };
        format!(
            "{} cells take {} bits, in {kind}",
            self.rules.board.cells().count(),
            self.layout.width()
        )
    }

    fn of_piece(&self, number: u8, piece: &Piece) -> String {
        let approach = self.approach(number);
        let jumps =
            self.jumps.as_ref().is_ok_and(|jumps| !jumps.0[usize::from(number)].steps.is_empty());
        let strategies = [
            (piece.is_placed, "placement: the open cells are one set"),
            (!approach.steps.is_empty(), "steps: all of them move in one shift for each direction"),
            (!approach.reaches.is_empty(), "reaches: each looks its moves up in tables"),
            (jumps, "jumps: shifts find those that can capture"),
        ];
        let mut parts: Vec<&str> = strategies
            .into_iter()
            .filter(|&(applies, _)| applies)
            .map(|(_, words)| words)
            .collect();
        if parts.is_empty() && piece.can_act() {
            parts.push("walk: each is followed leg by leg");
        }
        parts.extend(approach.hindrances.iter().filter(|_| piece.can_act()).map(String::as_str));
        if parts.is_empty() { "it never moves".into() } else { parts.join("; ") }
    }

    fn of_chains(&self) -> Option<String> {
        let has_chains =
            self.rules.pieces.iter().any(|piece| piece.chains().any(|chain| chain.can_capture()));
        let reason = self.jumps.as_ref().err().filter(|_| has_chains)?;
        Some(format!("walked, and not found by shifts, because {reason}"))
    }

    fn of_safety(&self) -> Option<String> {
        (self.safety != Safety::Unneeded).then(|| match masks(self.rules, &self.layout, &self.approaches) {
            Ok(()) => "masks: only a move that is walked, or on a line with an unusual rider, is tested".into(),
            Err(reason) => format!("each move is played and tested, because {reason}"),
        })
    }

    fn of_perft(&self) -> String {
        match &self.census {
            Ok(_) => "census: the last move is counted for several positions at once".into(),
            Err(reason) => format!("one position at a time, because {reason}"),
        }
    }

    fn of_playouts(&self) -> String {
        match &self.alignment {
            Ok(alignment) if alignment.has_lanes => "lanes: several games at once".into(),
            Ok(_) => "tracks: a move looks only at the lines through its cell; lanes need two players and a small board".into(),
            Err(reason) => format!("one game at a time, with no list of moves; not in lanes, because {reason}"),
        }
    }
}
