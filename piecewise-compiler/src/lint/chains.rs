//! Refuses a piece that has too many chains of captures to list.
//!
//! Chains can double with each victim. So each piece that can take several is tried among the
//! pieces of the setup, from every cell. It leaves out any leg with a condition, so that it errs towards
//! accepting a piece.

use std::collections::BTreeSet;

use piecewise_runtime::Cell;
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::notation::quoted;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::rules::{Landing, Leg, Offset, Passing, Pattern, Rules, Set, VictimRule, Way};
use crate::syntax::tree::{Game, Preference};

const MAX_CHAINS: usize = 20_000;
/// The most cells that one trial may look at. Once all together have, no more are begun.
const MAX_EFFORT: usize = 300_000;
/// Fewer victims in one move cannot make that many chains, except on purpose.
const FEWEST_CAPTURING_LEGS: usize = 3;

/// Where a piece is, and whom it has taken, in reading order.
type Chain = (Cell, Vec<Cell>);

pub fn chains(game: &Game, rules: &Rules, report: &mut Report) {
    let mut effort = 0;
    // The pieces that stand on the board come first, since they are sure to matter.
    let mut pieces = [true, false]
        .into_iter()
        .flat_map(|is_at_home| rules.numbered_pieces().map(move |(piece, _)| (piece, is_at_home)));
    let Some((piece, _)) =
        pieces.find(|&(piece, is_at_home)| explodes(rules, piece, is_at_home, &mut effort))
    else {
        return;
    };
    let name = &game.pieces[usize::from(piece)].name;
    let message = format!(
        "among the pieces of the setup, {} is past the limit on chains of captures",
        quoted(&name.value)
    );
    let fault =
        Diagnostic::new(Code::LimitExceeded, format!("pieces.{}", name.value), name.span, &message);
    report.add(fault.help("one piece may have about 20,000; count its repeats, as in `†2(…)`, or give it fewer directions"));
}

/// Refuses a rule about the routes of chains if there is an `obstacle` to following them one by one.
pub fn routes(game: &Game, obstacle: Option<String>, report: &mut Report) {
    let mut preferences = game.rules.preferences.iter();
    let earliest = preferences.find(|line| matches!(line.value, Preference::Earliest(_)));
    let line = game
        .rules
        .chains
        .map(|line| (line.span, "rules.chains"))
        .or(earliest.map(|line| (line.span, "rules.prefer")));
    if let Some(((span, path), obstacle)) = line.zip(obstacle) {
        let message =
            format!("this needs a game of compulsory jumps, as draughts is, but {obstacle}");
        let fault = Diagnostic::new(Code::MisplacedWord, path, span, message);
        report.add(fault.help(
            "let each piece capture by one chain, such as \"^2X,†n(^2X)\", and have no other power",
        ));
    }
}

/// Tries a type of piece where the setup puts it, or else on each empty cell.
fn explodes(rules: &Rules, number: u8, is_at_home: bool, effort: &mut usize) -> bool {
    let piece = rules.piece(number);
    for pattern in piece.patterns().filter(|pattern| takes_many(pattern)) {
        for &player in &piece.owners {
            let wanted = is_at_home.then_some(Occupant { player, piece: number });
            for origin in rules.board.cells().filter(|&cell| rules.at_start(cell) == wanted) {
                if *effort > MAX_EFFORT {
                    return false;
                }
                let mut trial = Trial { rules, player, origin, chains: 0, effort: 0 };
                trial.follow(pattern, &[(origin, Vec::new())].into());
                *effort += trial.effort;
                if trial.has_exploded() {
                    return true;
                }
            }
        }
    }
    false
}

fn takes_many(pattern: &Pattern) -> bool {
    fn repeats_a_capture(pattern: &Pattern) -> bool {
        match pattern {
            Pattern::Leg(_) => false,
            Pattern::Either(parts) | Pattern::Sequence(parts) => {
                parts.iter().any(repeats_a_capture)
            }
            Pattern::Repeat(body) => body.can_capture(),
        }
    }
    let capturing = pattern.legs().into_iter().filter(|leg| leg.victims().next().is_some());
    repeats_a_capture(pattern) || capturing.count() >= FEWEST_CAPTURING_LEGS
}

struct Trial<'a> {
    rules: &'a Rules,
    player: u8,
    origin: Cell,
    /// The most that one step of the pattern has led to.
    chains: usize,
    effort: usize,
}

impl Trial<'_> {
    fn has_exploded(&self) -> bool {
        self.chains > MAX_CHAINS || self.effort > MAX_EFFORT
    }

    fn follow(&mut self, pattern: &Pattern, starts: &BTreeSet<Chain>) -> BTreeSet<Chain> {
        let mut ends = BTreeSet::new();
        match pattern {
            Pattern::Leg(leg) => {
                for (start, way) in
                    starts.iter().flat_map(|start| leg.ways.iter().map(move |way| (start, way)))
                {
                    if ends.len() > MAX_CHAINS || self.has_exploded() {
                        break;
                    }
                    self.travel(leg, way, start, &mut ends);
                }
            }
            Pattern::Either(options) => {
                ends.extend(options.iter().flat_map(|option| self.follow(option, starts)));
            }
            Pattern::Sequence(parts) => {
                ends = parts.iter().fold(starts.clone(), |so_far, part| self.follow(part, &so_far));
            }
            Pattern::Repeat(body) => {
                let mut latest = starts.clone();
                while !latest.is_empty() {
                    ends.extend(latest.iter().cloned());
                    self.chains = self.chains.max(ends.len());
                    latest = self.follow(body, &latest);
                    latest.retain(|chain| !ends.contains(chain));
                }
            }
        }
        self.chains = self.chains.max(ends.len());
        ends
    }

    fn travel(&mut self, leg: &Leg, way: &Way, (start, taken): &Chain, ends: &mut BTreeSet<Chain>) {
        let (rules, player, origin) = (self.rules, self.player, self.origin);
        let next = |cell: Cell, offset: Offset| {
            let [down, right] = offset.on_board(rules.player(player).facing());
            rules.board.offset(cell, down, right)
        };
        let standing = |cell: Cell| {
            rules.at_start(cell).filter(|_| cell != origin && taken.binary_search(&cell).is_err())
        };
        let holds = |cell: Cell, kind: &Set| {
            standing(cell).is_some_and(|of| kind.may_hold_piece(of.player == player, of.piece))
        };
        if !leg.conditions.is_empty() || matches!(leg.passing, Passing::Hurdles(..)) {
            return;
        }
        let is_blocked = |cell: Cell| {
            standing(cell).is_some() || rules.victims == VictimRule::Block && taken.contains(&cell)
        };
        let (mut at, mut screens, mut victims) = (*start, 0, Vec::new());
        for times in 1..=leg.repeats.1 {
            self.effort += 1;
            let mut passed = way.routes.iter().flatten().filter_map(|&offset| next(at, offset));
            if let Passing::Victim(kind) = &leg.passing {
                let Some(victim) = passed.find(|&cell| holds(cell, kind)) else { return };
                victims.push(victim);
            } else if leg.passing == Passing::Nothing && passed.any(is_blocked) {
                return;
            }
            let Some(cell) = next(at, way.offset) else { return };
            at = cell;
            let is_empty = !is_blocked(at);
            let screen = leg.screen.as_ref().filter(|screen| screens < screen.count);
            let takes = matches!(&leg.landing, Landing::Cell { victims, ends_move: false, .. } if holds(at, victims));
            let rests = matches!(leg.landing, Landing::Cell { is_quiet: true, .. }) && is_empty
                || leg.landing == Landing::Turn;
            if times >= leg.repeats.0 && screen.is_none() && (takes || rests) {
                let mut all: Vec<Cell> =
                    taken.iter().chain(&victims).copied().chain(takes.then_some(at)).collect();
                all.sort_unstable();
                ends.insert((if leg.is_strike { *start } else { at }, all));
            }
            match screen.filter(|screen| holds(at, &screen.kind)) {
                Some(screen) => {
                    screens += 1;
                    victims.extend(screen.is_taken.then_some(at));
                }
                None if is_empty
                    && (screen.is_some()
                        || leg.screen.as_ref().is_none_or(|screen| screen.is_far)) => {}
                None => return,
            }
        }
    }
}
