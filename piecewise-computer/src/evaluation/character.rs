//! What kind of game this is, and what kind of piece each type is, as far as the rules tell.

use alloc::vec::Vec;

use piecewise_runtime::Description;
use piecewise_runtime::engine::{CaptureRule, Occupant, Stage};
use piecewise_runtime::facts::{Aims, Stroke};

/// The strongest piece that still counts as a pawn.
const STRONGEST_RUNNER: i32 = 220;

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Profile {
    /// What the rules make of its moves, in hundredths of a pawn.
    pub strength: i32,
    /// Whether the game is lost with it.
    pub is_leader: bool,
    /// Whether it is weak and never goes back, like a pawn.
    pub is_runner: bool,
    pub is_neutral: bool,
    pub has_strokes: bool,
    /// Whether it wins by reaching some region.
    pub has_goal: bool,
}

#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Character {
    pub kinds: Vec<Profile>,
    pub aims: Aims,
    /// Whether more and stronger pieces are the way to win.
    pub is_material: bool,
    pub is_compulsory: bool,
    /// Whether pieces take where they land and nothing else comes of it, so that exchanges can be foreseen.
    pub has_plain_captures: bool,
    pub has_leaders: bool,
    pub has_hands: bool,
    /// Whether the players start with different pieces, so that each needs values of its own.
    pub is_lopsided: bool,
    /// Whether the way to win is to have more room than the other side.
    pub is_territorial: bool,
    /// Whether the legal moves must be counted, since the strokes do not tell of them.
    pub counts_moves: bool,
    pub reads_score: bool,
    /// The length of the lines that two players race to make.
    pub line: Option<u8>,
    /// How many pieces a player moves or places in a turn.
    pub moves_a_turn: u8,
}

impl Character {
    pub fn of(game: &Description) -> Self {
        let (facts, aims) = (&game.facts, game.strategy.aims);
        let kinds: Vec<Profile> =
            (0..game.pieces.len()).map(|piece| Profile::of(game, piece as u8)).collect();
        let army = |player: u8| {
            let own = game.setup.iter().map(|(_, of)| of).filter(|of| of.player == player);
            let mut pieces: Vec<u8> = own.map(|&Occupant { piece, .. }| piece).collect();
            pieces.retain(|&piece| !kinds[usize::from(piece)].is_neutral);
            pieces.sort_unstable();
            pieces
        };
        let has_no_other_aim = aims.line.is_none() && !aims.joins && !aims.is_giveaway;
        let removes_by_effect =
            aims.removes && aims.has_movement && aims.stuck_loses && has_no_other_aim;
        let is_material = facts.material_matters || removes_by_effect && facts.teams > 1;
        let is_compulsory = facts.capture != CaptureRule::Optional;
        let has_effects = game.pieces.iter().any(|info| info.facts.has_effects);
        let plays = game
            .script
            .steps
            .iter()
            .filter(|step| matches!(step.facts, Stage::Opener | Stage::Play));
        Self {
            aims,
            is_material,
            is_compulsory,
            has_plain_captures: is_material
                && !is_compulsory
                && !facts.has_aftermath
                && !has_effects
                && game.strategy.strokes.iter().any(|stroke| stroke.captures),
            has_leaders: kinds.iter().any(|kind| kind.is_leader),
            has_hands: facts.captures_to_hand,
            is_lopsided: (1..game.player_count()).any(|player| army(player) != army(0)),
            is_territorial: aims.stuck_loses
                && !aims.removes
                && !aims.converts
                && aims.line.is_none()
                && kinds.iter().any(|kind| kind.has_strokes)
                && !kinds.iter().any(|kind| kind.has_goal),
            counts_moves: aims.flanks
                || aims.has_other_moves && !kinds.iter().any(|kind| kind.has_strokes),
            reads_score: facts.has_score && !aims.converts && !is_material,
            line: aims.line.filter(|_| game.players.len() == 2).map(|(length, _)| length),
            moves_a_turn: plays.count().max(1) as u8,
            kinds,
        }
    }

    /// Whether the rules alone give a fair guess at who is ahead.
    pub fn can_be_judged(&self, game: &Description) -> bool {
        let Aims { is_giveaway, joins, converts, .. } = self.aims;
        let has_aim = is_giveaway
            || joins
            || converts && game.facts.has_score
            || self.is_territorial
            || self.line.is_some()
            || self.kinds.iter().any(|kind| kind.has_goal);
        // Where every move is a capture, material only tells whose turn it is.
        let strokes = &game.strategy.strokes;
        let only_takes = !strokes.is_empty()
            && !self.aims.has_other_moves
            && !strokes.iter().any(|it| it.is_quiet);
        self.is_material && !only_takes || game.facts.teams == 2 && has_aim
    }
}

impl Profile {
    fn of(game: &Description, piece: u8) -> Self {
        let facts = game.piece_facts(piece);
        let strokes = || game.strategy.strokes.iter().filter(|stroke| stroke.piece == piece);
        let ahead = |stroke: &Stroke| stroke.step[0];
        let (strength, is_leader) =
            (facts.strength.into(), facts.is_royal && game.facts.has_check || facts.is_vital);
        Self {
            strength,
            is_leader,
            is_runner: !is_leader
                && strength <= STRONGEST_RUNNER
                && strokes().map(ahead).min() >= Some(0)
                && strokes().map(ahead).max() == Some(1),
            is_neutral: facts.is_neutral,
            has_strokes: strokes().next().is_some(),
            has_goal: game.strategy.goals.iter().any(|goal| goal.piece == piece && goal.wins),
        }
    }
}
