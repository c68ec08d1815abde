//! Says in words what the plan chose, and what kept it from faster choices.

use super::aftermath::Demand;
use super::{Capture, Plan, Strategy};
use crate::program::Word;
use crate::rules::{Piece, Source};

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
        rows.extend(self.has_legality().then(|| ("legality", self.of_legality())));
        rows.extend([("perft", self.of_perft()), ("playouts", self.of_playouts())]);
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        rows.into_iter().map(|(name, words)| format!("{name:width$}  {words}")).collect()
    }

    fn of_cells(&self) -> String {
        let kind = match self.layout.word() {
            Word::Narrow(bits) => format!("one u{bits}"),
            Word::Wide(words) => format!("{words} words of 64"),
        };
        format!("{} cells take {} bits, in {kind}", self.layout.cells.len(), self.layout.width())
    }

    fn of_piece(&self, number: u8, piece: &Piece) -> String {
        let mobility = self.mobility(number);
        let rules = || mobility.approaches.iter().map(|approach| approach.rule);
        let has_sets =
            mobility.rays().next().is_some() || rules().any(|it| it.source == Source::Anywhere);
        let uses = |strategy| has_sets && mobility.strategy == strategy;
        let jumps =
            self.jumps.as_ref().is_ok_and(|jumps| !jumps.0[usize::from(number)].steps.is_empty());
        let takes_aside = mobility.rays().any(|ray| ray.capture != Capture::Landing)
            || rules()
                .any(|rule| rule.removes().is_some() || matches!(rule.source, Source::Through(_)));
        let strategies = [
            (piece.is_placed(), "placement: the open cells are one set"),
            (uses(Strategy::Steps), "steps: all of them move in one shift for each direction"),
            (uses(Strategy::Tables), "reaches: each looks its moves up in tables"),
            (uses(Strategy::Shared), "reaches: each looks its moves up in tables, by a call"),
            (piece.is_mimic(), "loans: each looks up the moves of the types that it borrows"),
            (jumps, "jumps: shifts find those that can capture"),
            (takes_aside, "a move that takes a piece away from where it lands is listed"),
        ];
        let mut parts: Vec<&str> = strategies
            .into_iter()
            .filter(|&(applies, _)| applies)
            .map(|(_, words)| words)
            .collect();
        if parts.is_empty() && piece.can_act() {
            parts.push("walk: each is followed leg by leg");
        }
        parts.extend(mobility.hindrances.iter().map(String::as_str));
        if parts.is_empty() { "it never moves".into() } else { parts.join("; ") }
    }

    fn of_chains(&self) -> Option<String> {
        let has_chains =
            self.rules.pieces.iter().any(|piece| piece.chains().any(|chain| chain.can_capture()));
        let reason = self.jumps.as_ref().err().filter(|_| has_chains)?;
        Some(format!("walked, and not found by shifts, because {reason}"))
    }

    fn of_legality(&self) -> String {
        let (rules, threats) = (self.rules, &self.checks);
        let checking = |fits: &dyn Fn(u8) -> bool| -> Vec<u8> {
            self.types().filter(|&piece| rules.has_check() && fits(piece)).collect()
        };
        let plain = threats.plain_types(self);
        let cases = [
            (
                checking(&|piece| !plain.contains(&piece) && !threats.unbounded.contains(&piece)),
                "a move is tested if it touches the way from a royal to",
            ),
            (
                checking(&|piece| threats.unbounded.contains(&piece)),
                "every move is tested while the enemy has",
            ),
            (
                checking(&|piece| rules.piece(piece).zone.is_some()),
                "pins and checks are tested while the board has",
            ),
            (self.limits.sometimes_immune(false), "a move is tested if it takes"),
            (
                rules.pieces_where(|piece| piece.requirement.is_some()),
                "a move is tested if it may bear on the requirement of",
            ),
        ];
        let mut parts = vec!["masks".to_owned()];
        for (types, words) in cases.into_iter().filter(|(types, _)| !types.is_empty()) {
            let names: Vec<&str> = types.iter().map(|&piece| &*rules.piece(piece).name).collect();
            parts.push(format!("{words} {}", names.join(", ")));
        }
        parts.extend(self.of_aftermath().into_iter().map(String::from));
        if rules.has_check() && threats.is_placed {
            parts.push("every move is tested, because a placement can take a royal".into());
        }
        parts.join("; ")
    }

    /// Which moves are tested because of `every_move` and `check`.
    fn of_aftermath(&self) -> Vec<&'static str> {
        let (rules, mut parts) = (self.rules, Vec::new());
        if self.checks.is_guarded {
            parts.push("pins and checks are tested, because check has a condition");
        }
        if !self.minds_aftermath() {
            return parts;
        } else if self.may_upset_check() {
            return vec!["every move is tested, because an effect may change the board after it"];
        } else if self.upheavals(true).next().is_some() {
            parts.push("every capture is tested, because an effect follows it");
        }
        parts.extend(rules.script.aftermath.requirements.iter().filter_map(|it| match self.demand(it) {
            Demand::Mover | Demand::Survivors(_) => None,
            Demand::Liberty { .. } => Some("a placement is tested if it may have no liberty"),
            Demand::NoCheck => Some("a move is tested if it may give check"),
            Demand::Other if self.concerned(it).is_some() => Some("a move is tested if a `require` of `every_move` asks about its type and cell"),
            Demand::Other => Some("every move is tested, unless its cell or `previously` settles the `require` of `every_move`"),
        }));
        parts.dedup();
        parts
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
            Err(_) if super::lasting::endings_last(self.rules) => "one game at a time, testing the endings only every few moves, since they cannot be undone".into(),
            Err(reason) => format!("one game at a time, with no list of moves; not in lanes, because {reason}"),
        }
    }
}
