//! What front ends are told about the rules.

use piecewise_runtime::engine::{List, Named, Script};
use piecewise_runtime::facts::{GameFacts, PieceFacts};
use piecewise_runtime::{Cell, Description, PieceInfo, PlayerInfo};

use super::{
    Condition, Direction, Effect, Ending, Instruction, Leg, Lenders, Number, Pattern, Piece,
    Reason, Rules, Step,
};

impl Rules {
    pub fn describe(&self) -> Description {
        let strengths: Vec<u16> = self.pieces.iter().map(|piece| self.strength(piece)).collect();
        let players = self.players.iter().enumerate().map(|(index, player)| {
            // The setup is read before the looks are chosen.
            let colour = self.appearance.colours.get(index).copied().unwrap_or_default();
            PlayerInfo { name: player.name.clone().into(), forward: player.forward, colour }
        });
        let pieces = self.numbered_pieces().map(|(number, piece)| PieceInfo {
            name: piece.name.clone().into(),
            symbol: piece.symbol.clone().into(),
            facts: self.piece_facts(number, piece, &strengths),
        });
        Description {
            name: self.name.clone().into(),
            doc: self.doc.clone().into(),
            variant_names: self.variant_names.iter().map(|name| name.clone().into()).collect(),
            board: self.board,
            players: players.collect(),
            pieces: pieces.collect(),
            setup: self.start.pieces(&self.board).collect(),
            castles: self.castles.clone().into(),
            shuffle: self.shuffle.clone().into(),
            scenery: self.appearance.scenery.clone(),
            forms: self.forms,
            looks: self.appearance.looks.clone().into(),
            pictures: self.appearance.pictures.iter().map(|bytes| bytes.clone().into()).collect(),
            former_fingerprints: self.former_fingerprints.clone().into(),
            script: self.describe_script(),
            rulebook: self.rulebook.clone().into(),
            strategy: self.strategy(),
            repertoire: self.repertoire(),
            facts: GameFacts {
                first_turn: self.start.turn,
                capture: self.capture,
                repetition: self.repetition,
                perpetual_check: self.perpetual_check,
                forbids_repetition: self.forbids_repetition,
                teams: self.teams,
                captures_to_hand: self.captures_to_hand,
                has_score: self.score.is_some(),
                has_aftermath: self.script.changes_the_board() || self.script.check_guard.is_some(),
                has_clock: self.has_clock(),
                has_check: self.has_check(),
                always_answers_check: self.always_answers_check(),
                has_trails: self.has_trails(),
                has_quiet_trails: self.script.is_plain()
                    && self.script.aftermath.is_empty()
                    && self.pieces.iter().all(Piece::is_plain)
                    && self.numbered_pieces().all(|(number, piece)| {
                        !piece.leaves_trail
                            || !self.is_promoted(number)
                                && piece.plain_patterns().iter().all(crosses_quietly)
                    }),
                is_stacked: self.is_stacked(),
                lines_end_at_once: self.lines_end_at_once(),
                lines: Direction::ALL.map(|direction| self.shortest_line(direction)),
                promotion_cells: self
                    .board
                    .cells()
                    .filter(|&cell| self.is_promotion_cell(cell))
                    .collect(),
                capture_styles: self.capture_styles(),
                material_matters: self.material_matters(),
                fingerprint: self.fingerprint,
                standard: self.standard,
                is_bundled_standard: self.is_bundled_standard,
            },
        }
    }

    fn describe_script(&self) -> Script {
        fn named<T: Clone>(items: impl Iterator<Item = (impl Into<String>, T)>) -> List<T> {
            items.map(|(name, facts)| Named { name: name.into().into(), facts }).collect()
        }
        let script = &self.script;
        let replacements = (0..).zip(&script.armies).flat_map(|(index, army)| {
            army.replacements.iter().map(move |&(old, new)| [index, old, new])
        });
        Script {
            steps: named(
                (0..).zip(&script.steps).map(|(index, step)| (&step.name, script.stage(index))),
            ),
            answers: named(script.answers.iter().map(|answer| (answer, ()))),
            registers: script.registers.clone().into(),
            marks: script.marks.clone().into(),
            armies: named(script.armies.iter().map(|army| (&army.name, ()))),
            reasons: named(
                (0..)
                    .zip(&script.reasons)
                    .map(|(index, reason)| (reason, self.counts_groups(index))),
            ),
            replacements: replacements.collect(),
            memories: self.memories(),
            keeps_last_move: script.needs.last_move,
        }
    }

    /// Whether the `when` ending with this index compares a number of groups.
    fn counts_groups(&self, index: u8) -> bool {
        let endings = self.endings.iter().filter(|ending| ending.reason == Reason::When(index));
        let mut parts = endings.flat_map(|ending| ending.condition.conjuncts());
        parts.any(|part| matches!(part, Condition::Compare(Number::Groups(..), ..)))
    }

    /// See [`GameFacts::always_answers_check`].
    pub fn always_answers_check(&self) -> bool {
        let (script, steps) =
            (&self.script, self.script.steps.iter().map(|step| &step.instruction));
        // A second move in a turn can take a royal, and a move that is skipped leaves a check.
        let is_one_move = steps
            .clone()
            .filter(|instruction| matches!(instruction, Instruction::Play { .. }))
            .count()
            <= 1
            && !steps.take(script.opener().into()).any(|instruction| {
                matches!(instruction, Instruction::Unless(..) | Instruction::Jump(_))
            });
        // What a piece requires may turn on a counter, which changes after the move.
        let has_requirements = self.has_requirements();
        let may_take_two_royals = (0..self.player_count())
            .any(|player| self.royals_at_start(player) > 1)
            && self.pieces.iter().flat_map(Piece::legs).any(Leg::takes_several);
        self.has_check()
            && self.keeps_royals()
            && !may_take_two_royals
            && (!self.has_phases() || is_one_move && !has_requirements)
            && !self.legality_shifts()
    }

    /// Whether a phase changes a remembered set after the move, on which attacks may depend.
    fn legality_shifts(&self) -> bool {
        let shifts = |step: &Step| {
            matches!(step.instruction, Instruction::Do(Effect::Mark(..)) | Instruction::Pick { .. })
        };
        self.script.steps.iter().any(shifts)
    }

    fn lines_end_at_once(&self) -> bool {
        let is_exact =
            |ending: &Ending| matches!(ending.condition, Condition::Line { is_exact: true, .. });
        // An enemy can cut a line that is too long down to size.
        let can_shorten = self.has_captures() || self.converts();
        !(self.has_phases()
            || self.script.changes_the_board()
            || can_shorten && self.endings.iter().any(is_exact)
            || (0..self.player_count()).any(|player| self.starts_with_line(player)))
    }

    fn is_promotion_cell(&self, cell: Cell) -> bool {
        let mut promoters =
            self.numbered_pieces().filter(|(_, piece)| !piece.promotions.is_empty());
        promoters.any(|(number, piece)| {
            piece.promotes_on_leaving
                || piece.owners.iter().any(|&owner| self.promotes_on(number, owner, cell))
        })
    }

    /// Whether an effect or an army can give a player this type on any cell.
    fn can_appear_without_moving(&self, piece: u8) -> bool {
        let mut replacements = self.script.armies.iter().flat_map(|army| &army.replacements);
        self.puts_anywhere(piece) || replacements.any(|&(_, new)| new == piece)
    }

    fn shortest_line(&self, direction: Direction) -> Option<u8> {
        let lengths = self.endings.iter().filter_map(|ending| match &ending.condition {
            Condition::Line { length, directions, .. } => {
                directions.contains(&direction).then_some(*length)
            }
            _ => None,
        });
        lengths.min().filter(|_| !self.board.is_wrapped() && !self.board.is_hexagonal)
    }

    fn piece_facts(&self, number: u8, piece: &Piece, strengths: &[u16]) -> PieceFacts {
        let mask = |players: &mut dyn Iterator<Item = u8>| {
            players.fold(0, |mask, player| mask | 1 << player)
        };
        let owners = || piece.owners.iter().copied();
        PieceFacts {
            owners: mask(&mut owners()),
            promotes_for: mask(&mut owners().filter(|&owner| {
                piece.promotion_zone.is_none()
                    && piece.forced_zone.is_none()
                    && self.promotions(number, owner).next().is_some()
                    && !self.can_appear_without_moving(number)
            })),
            strength: strengths[usize::from(number)],
            has_written_symbol: piece.has_written_symbol,
            has_pawn_tag: piece.has_pawn_tag,
            is_royal: piece.is_royal,
            is_vital: self.is_vital(number),
            is_placed: piece.is_placed(),
            is_promoted: self.is_promoted(number),
            demotion: piece.demotion,
            enters: piece.enters_behind.is_some(),
            is_neutral: piece.is_neutral,
            may_decline: piece.forced_zone.is_some(),
            best_promotion: piece
                .promotions
                .iter()
                .copied()
                .max_by_key(|&to| strengths[usize::from(to)]),
            can_retreat: piece.changes_moves()
                || piece.legs().flat_map(|leg| &leg.ways).any(|way| way.offset.ahead < 0),
            has_effects: piece.special_moves().any(|rule| rule.removes().is_some()),
            has_first_move: piece.has_first_move,
            first_move_matters: piece.first_move_matters,
            copies_latest: piece.lenders().any(|lenders| !matches!(lenders, Lenders::Pieces(_))),
            leaves_trail: piece.leaves_trail,
        }
    }
}

/// Whether any move of `pattern` that crosses a cell can be taken back by moving its piece alone.
fn crosses_quietly(pattern: &Pattern) -> bool {
    let crosses =
        |leg: &Leg| leg.repeats.1 > 1 || leg.ways.iter().any(|way| way.offset.length() > 1);
    matches!(pattern, Pattern::Leg(leg)
        if !crosses(leg) || !pattern.can_capture() && leg.conditions.iter().all(|condition| *condition == Condition::FirstMove))
}
