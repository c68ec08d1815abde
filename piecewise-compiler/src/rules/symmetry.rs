//! Which turns and reflections of the board leave the rules as they are.
//!
//! Each part of the rules must be its own image, for each player. That can miss a symmetry, such as
//! one that swaps two options, but never finds a false one. The setup counts only where a rule asks
//! whether a piece has moved.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, Facing, Isometry};

use super::{
    Condition, Effect, Instruction, Leg, Lenders, Links, Move, Number, Offset, Pattern, Piece,
    Preference, Question, Rules, Set, Source, Stride, Way,
};

/// Options of a pattern are matched up only if there are no more than this.
const MOST_OPTIONS: usize = 64;

impl Rules {
    /// See [`Repertoire::symmetries`](piecewise_runtime::facts::Repertoire::symmetries).
    pub(super) fn symmetries(&self) -> u8 {
        let holds = |&isometry: &Isometry| {
            isometry == Isometry::IDENTITY || Mirror { rules: self, isometry }.keeps_all()
        };
        Isometry::of_board(&self.board).filter(holds).map(|it| 1 << it.0).sum()
    }
}

/// Each method tells whether the isometry leaves one part of the rules unchanged.
struct Mirror<'a> {
    rules: &'a Rules,
    isometry: Isometry,
}

impl Mirror<'_> {
    fn keeps_all(&self) -> bool {
        let Rules { script, endings, preferences, score, castles, .. } = self.rules;
        let aftermath = &script.aftermath;
        castles.is_empty()
            && (!self.rules.has_first_moves() || self.setup())
            && self.rules.numbered_pieces().all(|(number, piece)| self.piece(number, piece))
            && script.steps.iter().all(|step| self.instruction(&step.instruction))
            && aftermath.all_effects().all(|effect| self.effect(effect))
            && (aftermath.effects.iter().map(|(condition, _)| condition))
                .chain(&aftermath.requirements)
                .chain(&script.check_guard)
                .chain(endings.iter().map(|ending| &ending.condition))
                .all(|condition| self.condition(condition))
            && endings.iter().flat_map(|ending| &ending.most).chain(score).all(|it| self.number(it))
            && preferences.iter().all(|preference| match preference {
                Preference::Most(number) => self.number(number),
                Preference::Earliest(set) => self.set(set),
            })
    }

    fn cell(&self, cell: Cell) -> Cell {
        self.isometry.cell(&self.rules.board, cell)
    }

    fn cells(&self, has: impl Fn(Cell) -> bool) -> bool {
        self.rules.board.cells().all(|cell| has(cell) == has(self.cell(cell)))
    }

    /// Only a piece on its own cell of the setup can be unmoved.
    fn setup(&self) -> bool {
        let rules = self.rules;
        let minded = |cell| {
            rules
                .at_start(cell)
                .filter(|of| rules.piece(of.piece).has_first_move || !rules.has_fixed_setup())
        };
        let is_alike = |cell| minded(cell) == minded(self.cell(cell));
        rules.shuffle.is_empty() && rules.board.cells().all(is_alike)
    }

    fn region(&self, region: &[CellMask]) -> bool {
        region.iter().all(|cells| self.cells(|cell| cells.has(cell)))
    }

    fn links(&self, links: &Links) -> bool {
        let board = &self.rules.board;
        links.pairs(board).all(|(from, to)| links.of(board, self.cell(from)).has(self.cell(to)))
    }

    fn facings(&self) -> impl Iterator<Item = Facing> {
        let all = [Facing::Up, Facing::Down, Facing::Left, Facing::Right].into_iter();
        all.filter(|&facing| self.rules.players.iter().any(|player| player.facing() == facing))
    }

    fn is_image(&self, facing: Facing, first: Offset, second: Offset) -> bool {
        self.isometry.step(first.on_board(facing)) == second.on_board(facing)
    }

    fn strides(&self, strides: &[Stride]) -> bool {
        self.facings().all(|facing| {
            pair_off(strides, strides, |a, b| a.1 == b.1 && self.is_image(facing, a.0, b.0))
        })
    }

    fn piece(&self, number: u8, piece: &Piece) -> bool {
        let zone = piece.zone.iter().flat_map(|zone| [&zone.cells, &zone.stops]);
        let lenders = piece
            .lenders()
            .filter_map(|it| if let Lenders::Pieces(set) = it { Some(set) } else { None });
        let mut sets = zone
            .chain(lenders)
            .chain([&piece.enters_behind, &piece.immune_to, &piece.confines].into_iter().flatten());
        let promotes_alike =
            |player| self.cells(|cell| self.rules.promotes_on(number, player, cell));
        piece.moves.iter().all(|rule| self.rule(rule))
            && sets.all(|set| self.set(set))
            && piece.requirement.iter().all(|condition| self.condition(condition))
            && piece.forced_zone.iter().all(|zone| self.region(zone))
            && (piece.promotions.is_empty() || (0..self.rules.player_count()).all(promotes_alike))
    }

    fn rule(&self, Move { source, to, before, after, effects, .. }: &Move) -> bool {
        let is_kept = match source {
            Source::Notation(notation) => self.facings().all(|facing| {
                [&notation.patterns, &notation.exceptions]
                    .iter()
                    .all(|all| self.options(facing, all, all))
            }),
            Source::Through(strides) => self.strides(strides),
            Source::Anywhere | Source::Like { .. } | Source::Placement | Source::Castling => true,
        };
        is_kept
            && self.set(to)
            && self.condition(before)
            && self.condition(after)
            && effects.iter().all(|effect| self.effect(effect))
    }

    fn options(&self, facing: Facing, first: &[Pattern], second: &[Pattern]) -> bool {
        first.len() <= MOST_OPTIONS && pair_off(first, second, |a, b| self.patterns(facing, a, b))
    }

    /// Whether `second` is the image of `first`.
    fn patterns(&self, facing: Facing, first: &Pattern, second: &Pattern) -> bool {
        match (first, second) {
            (Pattern::Leg(first), Pattern::Leg(second)) => self.legs(facing, first, second),
            (Pattern::Either(first), Pattern::Either(second)) => {
                self.options(facing, first, second)
            }
            (Pattern::Sequence(first), Pattern::Sequence(second)) => {
                first.len() == second.len()
                    && first.iter().zip(second).all(|(a, b)| self.patterns(facing, a, b))
            }
            (Pattern::Repeat(first), Pattern::Repeat(second)) => {
                self.patterns(facing, first, second)
            }
            _ => false,
        }
    }

    fn legs(&self, facing: Facing, first: &Leg, second: &Leg) -> bool {
        let routes =
            |a: &Vec<Offset>, b: &Vec<Offset>| pair_off(a, b, |&a, &b| self.is_image(facing, a, b));
        let ways = |a: &Way, b: &Way| {
            self.is_image(facing, a.offset, b.offset) && pair_off(&a.routes, &b.routes, routes)
        };
        let Leg { repeats, passing, screen, landing, conditions, is_strike, .. } = first;
        (repeats, passing, screen, landing, conditions, is_strike)
            == (
                &second.repeats,
                &second.passing,
                &second.screen,
                &second.landing,
                &second.conditions,
                &second.is_strike,
            )
            && pair_off(&first.ways, &second.ways, ways)
            && conditions.iter().all(|condition| self.condition(condition))
    }

    fn set(&self, set: &Set) -> bool {
        !set.mentions(&|part| !self.word(part))
    }

    /// One word of a set, whatever is inside it.
    fn word(&self, set: &Set) -> bool {
        match set {
            Set::Region(region) => self.region(region),
            Set::Reached(strides, _) | Set::Enclosed { strides, .. } => self.strides(strides),
            Set::Linked(links, _) | Set::Joined { links, .. } => self.links(links),
            Set::Aligned(lines, _) => {
                let mut lines: Vec<CellMask> =
                    lines.iter().map(|line| line.iter().copied().collect()).collect();
                lines.sort_unstable();
                lines.iter().all(|&line| {
                    lines.binary_search(&self.isometry.cells(&self.rules.board, line)).is_ok()
                })
            }
            // Victims that are equally near are visited in reading order.
            Set::Current => false,

            Set::Types(..)
            | Set::Side(..)
            | Set::Owner(..)
            | Set::Unmoved(_)
            | Set::Lender(_)
            | Set::This
            | Set::Origins
            | Set::Path { .. }
            | Set::Marked(_)
            | Set::Not(_)
            | Set::All(_)
            | Set::Any(_)
            | Set::Otherwise(..)
            | Set::Attacking { .. } => true,
        }
    }

    /// Whether `set` has a member just when a group joins two regions, which the isometry swaps.
    fn is_bridge(&self, set: &Set) -> bool {
        let Set::All(parts) = set else { return false };
        let [Set::Joined { links, inner, goals }, Set::Region(end)] = &parts[..] else {
            return false;
        };
        let Set::All(goals) = &**goals else { return false };
        let [pieces @ .., Set::Region(start)] = &goals[..] else { return false };
        let image = |cells: &CellMask| self.isometry.cells(&self.rules.board, *cells);
        Set::all(pieces.to_vec()) == **inner
            && start
                .iter()
                .zip(end)
                .all(|(start, end)| (image(start), image(end)) == (*end, *start))
            && self.links(links)
            && self.set(inner)
    }

    fn number(&self, number: &Number) -> bool {
        match number {
            Number::Groups(links, set) => self.links(links) && self.set(set),
            Number::Sum(terms) => terms.iter().all(|(_, term)| self.number(term)),
            Number::Count(sets) => sets.iter().all(|(_, set)| self.set(set)),
            Number::Constant(_) | Number::Slot(_) | Number::Distance | Number::ByPlayer(_) => true,
        }
    }

    fn condition(&self, condition: &Condition) -> bool {
        let board = &self.rules.board;
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().all(|it| self.condition(it))
            }
            Condition::Not(inner) | Condition::Previously(inner) => self.condition(inner),
            Condition::Exists(set) => self.set(set) || self.is_bridge(set),
            Condition::Compare(left, _, right) => self.number(left) && self.number(right),
            Condition::CanMove { pieces, cells } => self.set(pieces) && self.set(cells),

            Condition::EndsOnDark(_) => self.cells(|cell| board.is_dark(cell)),
            Condition::Line { directions, .. } => {
                let steps: Vec<[i8; 2]> =
                    directions.iter().flat_map(|it| it.steps(board)).copied().collect();
                pair_off(&steps, &steps, |&a, &b| {
                    [b, b.map(|by| -by)].contains(&self.isometry.step(a))
                })
            }
            Condition::Stuck { .. }
            | Condition::InCheck { .. }
            | Condition::During { .. }
            | Condition::FirstMove
            | Condition::Away
            | Condition::Beside(_)
            | Condition::Crossed(_)
            | Condition::Towards(_)
            | Condition::NextHasNoPieces
            | Condition::NextHasNoMove
            | Condition::NextInCheck
            | Condition::DeadMaterial { .. }
            | Condition::QuietTurns(_) => true,
        }
    }

    fn effect(&self, effect: &Effect) -> bool {
        match effect {
            Effect::Remove(set)
            | Effect::Convert(set)
            | Effect::Mark(_, set)
            | Effect::Change(set, _) => self.set(set),
            Effect::Add { amount, .. } | Effect::Assign(_, amount) => self.number(amount),
            Effect::Carry(set, ways) => {
                self.set(set)
                    && ways.iter().all(|pairs| {
                        pair_off(pairs, pairs, |a, &b| (self.cell(a.0), self.cell(a.1)) == b)
                    })
            }
            Effect::Muster(_) => true,
            Effect::Queue(_) | Effect::Dequeue => false,
        }
    }

    fn instruction(&self, instruction: &Instruction) -> bool {
        match instruction {
            Instruction::Unless(condition, _)
            | Instruction::Play { pass: Some((condition, _)), .. }
            | Instruction::Ask {
                question: Question::Value { requirement: condition, .. }, ..
            } => self.condition(condition),
            Instruction::Ask { question: Question::Options(options), .. } => {
                options.iter().all(|(_, condition, _)| self.condition(condition))
            }
            Instruction::Do(effect) => self.effect(effect),
            Instruction::Pick { cells, .. } => self.set(cells),
            Instruction::Begin
            | Instruction::Jump(_)
            | Instruction::Play { pass: None, .. }
            | Instruction::End
            | Instruction::Over => true,
        }
    }
}

/// Whether there are as many of each, and each of `first` has its image among `second`.
fn pair_off<T>(first: &[T], second: &[T], is_image: impl Fn(&T, &T) -> bool) -> bool {
    first.len() == second.len() && first.iter().all(|a| second.iter().any(|b| is_image(a, b)))
}
