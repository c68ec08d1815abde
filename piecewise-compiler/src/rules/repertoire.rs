//! Works out the [`Repertoire`], from which actions are numbered.
//!
//! A position can be set up by hand, so a piece is taken to stand on any cell.

use piecewise_runtime::engine::{CaptureRule, CellMask};
use piecewise_runtime::facts::{Displacements, Purpose, Reach, Repertoire};

use super::displacement::{Surveyor, union};
use super::{
    Condition, Instruction, Landing, Leg, Move, Passing, Pattern, Piece, Player, Question, Reason,
    Rules, Set, Source, World,
};

impl Rules {
    pub(super) fn repertoire(&self) -> Repertoire {
        let mut reaches: Vec<Reach> = Vec::new();
        for reach in (0..self.player_count()).flat_map(|player| self.reaches(player)) {
            match reaches.iter_mut().find(|other| Reach { by: reach.by, ..**other } == reach) {
                Some(other) => other.by = other.by.or(reach.by),
                None => reaches.push(reach),
            }
        }
        let choosers = self.numbered_pieces().filter(|(_, piece)| chooses(piece));
        let promotions = choosers
            .flat_map(|(number, piece)| piece.promotions.iter().map(move |&to| [number, to]));
        let secrets =
            self.script.numbered_steps().filter_map(|(step, instruction)| match instruction {
                Instruction::Ask {
                    is_sealed: true,
                    question: Question::Value { slot, .. },
                    ..
                } => Some([step, slot.register]),
                _ => None,
            });
        let quiet_turns = self
            .endings
            .iter()
            .map(|ending| if let Reason::NoProgress(turns) = ending.reason { turns } else { 0 });
        Repertoire {
            reaches: reaches.into(),
            promotions: promotions.collect(),
            jumpers: self.pieces_where(|piece| self.is_jumper(piece)).into(),
            has_ties: self.has_ties(),
            symmetries: self.symmetries(),
            secrets: secrets.collect(),
            most_quiet_moves: quiet_turns
                .max()
                .unwrap_or(0)
                .saturating_mul(self.player_count().into()),
        }
    }

    fn is_jumper(&self, piece: &Piece) -> bool {
        piece.plain_patterns().iter().any(|pattern| self.is_chain(pattern))
            || self.promotes_on_the_way(piece)
    }

    fn promotes_on_the_way(&self, piece: &Piece) -> bool {
        !piece.promotions.is_empty() && piece.captures() && self.jumps_on()
    }

    fn reaches(&self, player: u8) -> Vec<Reach> {
        let surveyor = &Surveyor::new(&self.board, self.player(player).facing());
        let (all, mut reaches): (CellMask, _) = (self.board.cells().collect(), Vec::new());
        let mut add = |purpose, from, to, by| {
            reaches.extend((by != Displacements::NONE).then_some(Reach {
                player,
                purpose,
                from,
                to,
                by,
            }));
        };
        let homes = self.may_cover(&Set::Unmoved(World::Board), player);
        let every_move =
            self.pieces.iter().flat_map(|piece| &piece.moves).filter(|_| self.has_mimics());
        let lent = union(every_move.map(|rule| surveyor.of_move(rule)));
        // A piece that changes hands may come to a player who is not among its owners.
        let owned = self.numbered_pieces().filter(|(_, piece)| {
            piece.owners.contains(&player) || piece.is_neutral || self.converts()
        });
        for (number, piece) in owned {
            let within = |set: Option<&Set>| set.map_or(all, |set| self.may_cover(set, player));
            let confines = within(piece.confines.as_ref());
            let [any_time, first] = self.plain_displacements(piece, surveyor);
            let mut ends = vec![(all, confines, any_time), (homes, confines, first)];
            for rule in piece.special_moves() {
                let by = match rule.source {
                    _ if self.promotes_on_the_way(piece) => surveyor.anything(),
                    Source::Like { .. } => lent,
                    _ => surveyor.of_move(rule),
                };
                ends.push((all, confines.with(within(Some(&rule.to)), |a, b| a & b), by));
            }
            if !piece.borrows.is_empty() {
                ends.push((
                    all,
                    confines,
                    if self.promotes_on_the_way(piece) { surveyor.anything() } else { lent },
                ));
            }
            let zone: CellMask = all
                .cells()
                .filter(|&cell| chooses(piece) && self.promotes_on(number, player, cell))
                .collect();
            for (from, to, by) in ends {
                add(Purpose::Moving, from, to, by);
                if chooses(piece) {
                    let purpose = Purpose::Promoting(piece.promotions.len() as u8);
                    add(purpose, from, to.with(zone, |a, b| a & b), by);
                    if piece.promotes_on_leaving {
                        add(purpose, from.with(zone, |a, b| a & b), to, by);
                    }
                }
            }
            add(Purpose::Moving, all, all, self.jumps(number, piece, surveyor));
            add(Purpose::Striking, all, all, self.strikes(piece, surveyor));
            if let Some(rule) = piece.placement() {
                add(Purpose::Placing(number), all, within(Some(&rule.to)), surveyor.staying());
            }
            if let Some(behind) = &piece.enters_behind {
                add(Purpose::Entering(number), within(Some(behind)), all, surveyor.staying());
            }
        }
        reaches
    }

    /// Of the moves by its plain notation that are made at once: those of any time, and of its first move.
    fn plain_displacements(&self, piece: &Piece, surveyor: &Surveyor) -> [Displacements; 2] {
        let can_pass = piece.plain_notation().is_some_and(|notation| notation.can_pass);
        let mut both = [union(can_pass.then(|| surveyor.staying())), Displacements::NONE];
        for pattern in piece.plain_patterns() {
            let is_first = matches!(pattern, Pattern::Leg(leg) if leg.conditions.contains(&Condition::FirstMove));
            let fit: fn(&Leg) -> bool =
                if self.is_chain(pattern) { |leg| !leg.must_capture() } else { |_| true };
            both[usize::from(is_first)] =
                both[usize::from(is_first)].or(surveyor.of_pattern(pattern, fit));
        }
        both
    }

    /// Of each jump in its captures, if it makes them a jump at a time or takes one over.
    fn jumps(&self, number: u8, piece: &Piece, surveyor: &Surveyor) -> Displacements {
        let (is_jumper, takes_over) =
            (self.is_jumper(piece), self.jumps_on() && self.is_promoted(number));
        let own =
            piece.plain_patterns().iter().filter(|pattern| is_jumper && pattern.can_capture());
        union(own.chain(piece.chains().filter(|_| takes_over)).map(|it| surveyor.of_jumps(it)))
    }

    fn strikes(&self, piece: &Piece, surveyor: &Surveyor) -> Displacements {
        let lenders = if piece.is_mimic() { &self.pieces[..] } else { std::slice::from_ref(piece) };
        let legs = lenders.iter().flat_map(Piece::patterns).flat_map(Pattern::legs);
        union(legs.filter(|leg| leg.is_strike).map(|leg| surveyor.of_leg(leg)))
    }

    /// The cells that `set` can hold in any position.
    fn may_cover(&self, set: &Set, player: u8) -> CellMask {
        let all: CellMask = self.board.cells().collect();
        let region = |cells: &[CellMask]| cells[usize::from(player)];
        let each = |parts: &[Set], start, combine: fn(u32, u32) -> u32| {
            parts.iter().fold(start, |cells: CellMask, part| {
                cells.with(self.may_cover(part, player), combine)
            })
        };
        match set {
            Set::Region(cells) => all.with(region(cells), |a, b| a & b),
            Set::Not(set) if let Set::Region(cells) = &**set => {
                all.with(region(cells), |a, b| a & !b)
            }
            Set::All(parts) => each(parts, all, |a, b| a & b),
            Set::Any(parts) => each(parts, CellMask::default(), |a, b| a | b),
            Set::Unmoved(World::Board) => self.start.pieces(&self.board).map(|it| it.0).collect(),
            _ => all,
        }
    }

    /// See [`Repertoire::has_ties`].
    fn has_ties(&self) -> bool {
        match self.capture_styles() {
            Some(0 | 1) => false,
            Some(2) => {
                let has_any = |player: &Player| {
                    let surveyor = Surveyor::new(&self.board, player.facing());
                    self.pieces.iter().any(|piece| self.has_two_ways(piece, &surveyor))
                };
                self.has_mimics() || self.players.iter().any(has_any)
            }
            Some(_) => true,
            None => !self.has_only_sure_jumps(),
        }
    }

    /// Whether its one way to take in passing can have the same ends as another of its moves.
    fn has_two_ways(&self, piece: &Piece, surveyor: &Surveyor) -> bool {
        let is_aside =
            |rule: &Move| rule.removes().is_some() || matches!(rule.source, Source::Through(_));
        let is_en_passant = piece.legs().any(|leg| matches!(leg.landing, Landing::Trail(_)));
        // Each holds the displacements of the other moves, and then of those that take in passing.
        let mut both = [Displacements::NONE; 2];
        for rule in &piece.moves {
            let Some(notation) = rule.notation().filter(|_| !is_aside(rule)) else {
                let set = &mut both[usize::from(is_aside(rule))];
                *set = set.or(surveyor.of_move(rule));
                continue;
            };
            for pattern in &notation.patterns {
                let is_aside = self.takes_aside(pattern);
                // En passant lands on an empty cell.
                if is_aside
                    || !is_en_passant
                    || !matches!(pattern, Pattern::Leg(leg) if leg.must_capture())
                {
                    let set = &mut both[usize::from(is_aside)];
                    *set = set.or(surveyor.of_pattern(pattern, |_| true));
                }
            }
        }
        both[0].with(&both[1], |a, b| a & b) != Displacements::NONE
    }

    /// Whether, as in draughts, each jump tells its victim, and a chain cannot be broken off.
    fn has_only_sure_jumps(&self) -> bool {
        let is_sure = |leg: &Leg| {
            let passes_one = leg.ways.iter().all(|way| way.routes.concat().len() == 1);
            let has_one_victim = match (&leg.passing, &leg.screen) {
                (Passing::Victim(_), None) => passes_one,
                (_, Some(screen)) => {
                    screen.is_taken
                        && screen.count == 1
                        && leg.ways.iter().all(|way| way.offset.length() == 1)
                }
                _ => false,
            };
            has_one_victim && !leg.is_strike && leg.landing == Landing::empty()
        };
        let is_draughtsman = |piece: &Piece| {
            let captures = piece.plain_patterns().iter().filter(|pattern| pattern.can_capture());
            let legs: Vec<&Leg> = captures.flat_map(Pattern::legs).collect();
            !piece.changes_moves()
                && !chooses(piece)
                && piece.enters_behind.is_none()
                && legs.iter().all(|leg| is_sure(leg) && *leg == legs[0])
        };
        let finishes = match self.capture {
            CaptureRule::Optional => false,
            CaptureRule::Mandatory => !self.chaining.never_reverse,
            CaptureRule::Longest => true,
        };
        finishes && !self.board.is_wrapped() && self.pieces.iter().all(is_draughtsman)
    }
}

/// Whether a move on which it promotes can end in several ways.
fn chooses(piece: &Piece) -> bool {
    piece.promotions.len() + usize::from(piece.forced_zone.is_some()) > 1
}
