//! Reads off the rules what the computer needs to judge a position.

use piecewise_runtime::engine::CellMask;
use piecewise_runtime::facts::{Aims, Gait, Goal, Strategy, Stroke};

use super::{
    Condition, Direction, Effect, Fate, Landing, Leg, Move, Number, Passing, Pattern, Piece,
    Reason, Rules, Set, Supposition, Way, World, straight_lines,
};
use piecewise_runtime::{Board, Cell};

/// A game with more has none, since their tables would take too long to make.
const MOST_STROKES: usize = 1_000;

impl Rules {
    pub fn strategy(&self) -> Strategy {
        let mut regions = Regions { rules: self, masks: Vec::new() };
        let (mut strokes, mut goals, mut has_other_moves) = (Vec::new(), Vec::new(), false);
        for (number, piece) in self.numbered_pieces() {
            let before = strokes.len();
            let moves = piece.moves.iter().filter(|_| before <= MOST_STROKES);
            strokes.extend(moves.flat_map(|rule| regions.strokes(number, rule)));
            if strokes.len() > before {
                goals.extend(regions.goal(number));
            } else {
                has_other_moves |= piece.can_act();
            }
        }
        if strokes.len() > MOST_STROKES {
            strokes.clear();
        }
        Strategy {
            aims: self.aims(has_other_moves),
            strokes: strokes.into(),
            goals: goals.into(),
            regions: regions.masks.into(),
        }
    }

    fn aims(&self, has_other_moves: bool) -> Aims {
        let stuck =
            self.endings.iter().find(|it| matches!(it.reason, Reason::NoMoves | Reason::Stalemate));
        let stuck = stuck.filter(|ending| ending.most.is_none()).map(|ending| ending.fate);
        let is_bare_win =
            self.endings.iter().any(|it| (it.reason, it.fate) == (Reason::NoPieces, Fate::Lose));
        let lines = || {
            self.wins().filter_map(|part| match part {
                Condition::Line { length, directions, .. } => Some((*length, &directions[..])),
                Condition::Exists(Set::Aligned(lines, inner))
                    if inner.is_local() && is_any_line(&self.board, lines) =>
                {
                    Some((lines.first()?.len() as u8, &Direction::ALL[..]))
                }
                _ => None,
            })
        };
        let is_along = |direction| lines().any(|(_, directions)| directions.contains(&direction));
        let is_enclosed = |set: &Set| set.mentions(&|part| matches!(part, Set::Enclosed { .. }));
        Aims {
            line: (lines().map(|(length, _)| length).min())
                .filter(|_| self.lines.is_empty())
                .map(|length| (length, Direction::ALL.map(is_along))),
            is_giveaway: self.has_captures()
                && !self.material_matters()
                && (is_bare_win || stuck == Some(Fate::Lose)),
            stuck_loses: stuck == Some(Fate::Win),
            joins: self
                .wins()
                .any(|part| matches!(part, Condition::Compare(Number::Groups(..), ..))),
            ends_at_once: self.endings.iter().any(|it| {
                it.is_decisive()
                    && (it.fate != Fate::Draw || it.most.is_some() || !self.has_check())
            }),
            converts: self.converts(),
            flanks: self.pieces.iter().filter_map(Piece::converts).any(is_enclosed),
            removes: self.has_captures()
                || self.script.effects().any(|effect| matches!(effect, Effect::Remove(_))),
            has_movement: self.has_movement(),
            has_other_moves,
        }
    }

    /// The parts of every ending that the player who has just moved wins by.
    fn wins(&self) -> impl Iterator<Item = &Condition> {
        let endings = self.endings.iter().filter(|it| it.fate == Fate::Win && it.most.is_none());
        endings.flat_map(|ending| ending.condition.conjuncts())
    }

    pub fn is_vital(&self, piece: u8) -> bool {
        let needs_it = |part: &Condition| match part {
            Condition::Not(inner)
                if let Condition::Exists(set) = &**inner
                    && set.is_local() =>
            {
                let members = self
                    .start
                    .cells
                    .iter()
                    .flatten()
                    .filter(|of| self.may_hold(set, false, of.piece));
                self.may_hold(set, false, piece)
                    && (1..=self.players.len()).contains(&members.count())
            }
            _ => false,
        };
        self.wins().any(needs_it)
    }
}

/// Whether these are all the straight lines of their length.
fn is_any_line(board: &Board, lines: &[Vec<Cell>]) -> bool {
    lines.first().is_some_and(|line| {
        straight_lines(board, line.len() as u8, &Direction::ALL).len() == lines.len()
    })
}

/// The regions that strokes and goals refer to, each listed once.
struct Regions<'a> {
    rules: &'a Rules,
    masks: Vec<CellMask>,
}

impl Regions<'_> {
    fn add(&mut self, cells: impl Fn(u8) -> CellMask) -> u16 {
        let masks: Vec<CellMask> = (0..self.rules.player_count()).map(cells).collect();
        let known = self.masks.chunks(masks.len()).position(|other| other == masks);
        let index = known.map_or(self.masks.len(), |index| index * masks.len());
        self.masks.extend(masks.iter().filter(|_| known.is_none()));
        index as u16
    }

    /// Empty if the move has a condition that is not about where the piece stands.
    fn strokes(&mut self, piece: u8, rule: &Move) -> Vec<Stroke> {
        let (rules, cells) = (self.rules, self.rules.board.cells().collect());
        let origins = match &rule.before {
            Condition::Exists(set @ Set::All(parts)) if parts.contains(&Set::This) => set,
            before if *before == Condition::TRUE => &Set::EVERYWHERE,
            _ => return Vec::new(),
        };
        let Some(notation) = rule.notation().filter(|_| rule.after == Condition::TRUE) else {
            return Vec::new();
        };
        let may = |set: &Set, own, piece| {
            Supposition { cells, own, world: World::Board, piece }.bounds(set)[1]
        };
        let landings =
            Set::all([rule.to.clone()].into_iter().chain(rules.piece(piece).confines.clone()));
        let ends = [
            self.add(|own| may(origins, own, Some((true, piece)))),
            self.add(|own| may(&landings, own, None)),
        ];
        let legs = notation.patterns.iter().flat_map(as_single_legs);
        legs.flat_map(|leg| strokes_of(&leg, piece, ends)).collect()
    }

    fn goal(&mut self, piece: u8) -> Option<Goal> {
        let (rules, cells): (_, CellMask) = (self.rules, self.rules.board.cells().collect());
        let region = |set: &Set, own| {
            Supposition { cells, own, world: World::Board, piece: Some((true, piece)) }.bounds(set)
                [0]
        };
        let is_goal = |set: &Set| {
            (0..rules.player_count()).any(|own| {
                (1..=cells.cells().count() / 2).contains(&region(set, own).cells().count())
            })
        };
        let winning = rules.wins().find_map(|part| match part {
            Condition::Exists(set) if is_goal(set) => Some(set),
            _ => None,
        });
        if let Some(set) = winning {
            return Some(Goal { piece, region: self.add(|own| region(set, own)), wins: true });
        }
        let zone =
            |own| cells.cells().filter(|&cell| rules.promotes_on(piece, own, cell)).collect();
        (!rules.piece(piece).promotions.is_empty()).then(|| Goal {
            piece,
            region: self.add(zone),
            wins: false,
        })
    }
}

/// The ways of `pattern` that one leg can stand for. A quiet step and then another is a lame leap.
pub(super) fn as_single_legs(pattern: &Pattern) -> Vec<Leg> {
    let is_step = |leg: &Leg| leg.repeats == (1, 1) && leg.screen.is_none() && !leg.takes_aside();
    match pattern {
        Pattern::Leg(leg) => vec![Leg::clone(leg)],
        Pattern::Either(options) => options.iter().flat_map(as_single_legs).collect(),
        Pattern::Sequence(parts)
            if let [Pattern::Leg(first), Pattern::Leg(second)] = &parts[..]
                && is_step(first)
                && is_step(second)
                && first.landing == Landing::empty()
                && first.conditions.is_empty() =>
        {
            let must_go_away = second.conditions.contains(&Condition::Away);
            let ways = first.ways.iter().flat_map(|Way { offset: gate, .. }| {
                let goes_away = |way: &&Way| {
                    i32::from(gate.ahead) * i32::from(way.offset.ahead)
                        + i32::from(gate.aside) * i32::from(way.offset.aside)
                        > 0
                };
                (second.ways.iter().filter(move |way| !must_go_away || goes_away(way)))
                    .map(|way| Way { offset: gate.plus(way.offset), routes: vec![vec![*gate]] })
            });
            let conditions = second.conditions.iter().filter(|it| **it != Condition::Away).cloned();
            vec![Leg {
                ways: ways.collect(),
                passing: Passing::Nothing,
                conditions: conditions.collect(),
                ..Leg::clone(second)
            }]
        }
        _ => Vec::new(),
    }
}

fn strokes_of(leg: &Leg, piece: u8, ends: [u16; 2]) -> Vec<Stroke> {
    let Landing::Cell { is_quiet, victims, .. } = &leg.landing else { return Vec::new() };
    let gait = |way: &Way| match (&leg.screen, &leg.passing, &way.routes[..]) {
        _ if !leg.conditions.is_empty() || leg.takes_aside() || way.offset.length() == 0 => None,
        (_, Passing::Hurdles(..), _) => None,
        (Some(screen), ..) => {
            (screen.count == 1).then_some(if screen.is_far { Gait::HopsFar } else { Gait::Hops })
        }
        (None, Passing::Nothing, [route]) if let Some(gate) = route.first() => {
            Some(Gait::Lame([gate.ahead, gate.aside]))
        }
        _ => Some(Gait::Rides),
    };
    let stroke = |way: &Way| {
        let (step, captures) = ([way.offset.ahead, way.offset.aside], !victims.is_nothing());
        Some(Stroke {
            piece,
            step,
            repeats: leg.repeats,
            gait: gait(way)?,
            is_quiet: *is_quiet,
            captures,
            ends,
        })
    };
    leg.ways.iter().filter_map(stroke).collect()
}
