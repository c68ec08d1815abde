//! The weights that follow from the rules alone. Training starts from them.
//!
//! Figures here are in hundredths of a pawn, for the opening and for the ending.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{KING_STEPS, Role};
use piecewise_runtime::{Board, Cell, Description};

use super::character::{Character, Profile};
use super::terms::{FAR, Layout, MOST_MISSING, NEAR, PARTS, Spot, Term, Weight};

type Pair = [f32; 2];

/// For a runner with no other in its way, by the steps that it has to go.
const PASSED: [Pair; FAR] =
    [[0., 0.], [60., 110.], [35., 65.], [12., 32.], [0., 16.], [0., 8.], [0., 6.], [0., 0.]];
/// For a piece that wins by getting somewhere, by the same.
const NEARNESS: [f32; FAR] = [0., 200., 90., 40., 18., 8., 3., 0.];
/// For a line that is open, by how many turns it is from complete: when waiting, and when to move.
const OPEN_LINE: [Pair; MOST_MISSING] =
    [[90., 120.], [36., 70.], [10., 14.], [2., 2.5], [0.4, 0.5]];

pub fn priors(game: &Description, character: &Character, layout: &Layout) -> Vec<Weight> {
    let mut priors = Priors { game, character, layout, weights: vec![[0; 2]; layout.len()] };
    for player in 0..if character.is_lopsided { game.player_count() } else { 1 } {
        for (piece, kind) in (0..).zip(&character.kinds).filter(|(_, kind)| !kind.is_neutral) {
            let row = layout.row(player.into(), piece.into());
            priors.piece(row, piece, kind);
            priors.placement(row, player, piece, kind);
            priors.leaders(row, kind);
        }
    }
    priors.counters();
    priors.standing();
    priors.weights
}

/// What a piece is worth in an exchange.
pub fn worth(game: &Description, character: &Character, piece: u8) -> i32 {
    let kind = &character.kinds[usize::from(piece)];
    let promise = game.piece_facts(piece).best_promotion.map_or(0, |best| {
        (character.kinds[usize::from(best)].strength - kind.strength).max(0) / 60
    });
    match kind.strength + promise {
        _ if kind.is_neutral => 0,
        // A weak piece can be dropped wherever a strong one could go.
        strength if character.has_hands => strength * 1500 / (1150 + strength),
        // A stone has no moves, or all have the same.
        _ if character.kinds.len() == 1 => 100,
        // A step is worth more to a piece that takes by jumping.
        strength if character.is_compulsory && character.is_material => strength.max(90),
        strength => strength,
    }
}

/// Whether no line goes through `cell` from one side to the other, so that it can never be flanked.
pub fn is_corner(board: &Board, cell: Cell) -> bool {
    flanks(board, cell) == 0
}

fn flanks(board: &Board, cell: Cell) -> usize {
    let is_through = |&&[down, right]: &&[i8; 2]| {
        board.step(cell, [down, right]).and(board.step(cell, [-down, -right])).is_some()
    };
    KING_STEPS.iter().filter(is_through).count() / 2
}

#[expect(clippy::cast_precision_loss, reason = "the numbers are small")]
fn real(number: i32) -> f32 {
    number as f32
}

struct Priors<'a> {
    game: &'a Description,
    character: &'a Character,
    layout: &'a Layout,
    weights: Vec<Weight>,
}

impl Priors<'_> {
    /// Sets some weights of a row, from `column` on, if the game has that term.
    fn set(&mut self, term: Term, row: usize, column: usize, pairs: &[Pair]) {
        if !self.layout.has(term) {
            return;
        }
        let first = self.layout.at(term, row) + column;
        for (weight, &[opening, ending]) in self.weights[first..].iter_mut().zip(pairs) {
            // Where victims come back there is no ending.
            let pair = [opening, if self.character.has_hands { opening } else { ending }];
            *weight = pair.map(|value| libm::roundf(value * real(PARTS)) as i16);
        }
    }

    fn piece(&mut self, row: usize, piece: u8, kind: &Profile) {
        let (character, aims) = (self.character, self.character.aims);
        let worth = real(worth(self.game, character, piece));
        let material = match () {
            () if aims.flanks => [-4., 22.],
            () if aims.converts => [45., 55.],
            () if aims.is_giveaway => [10. - worth / 8., -worth / 8.],
            () if aims.joins => [25., 10.],
            () if !character.is_material => [0., 0.],
            () if kind.is_leader => [300., 300.],
            () if kind.is_runner && character.has_leaders && !character.has_hands => {
                [worth * 0.8, worth * 1.15]
            }
            () => [worth * 1.05, worth * 1.1],
        };
        // Two of a type that keeps to one colour make up for each other.
        let strokes = || self.game.strategy.strokes.iter().filter(|stroke| stroke.piece == piece);
        let keeps_colour = strokes().all(|stroke| (stroke.step[0] ^ stroke.step[1]) & 1 == 0);
        let is_paired =
            kind.has_strokes && keeps_colour && character.has_plain_captures && !kind.is_runner;
        let pair = if is_paired { [worth / 14., worth / 8.] } else { [0., 0.] };
        self.set(Term::Material, row, 0, &[material, pair]);
        let held = if character.has_hands { [worth * 0.2, worth] } else { [0., material[0] * 0.9] };
        self.set(Term::Hand, row, 0, &held.map(|value| [value; 2]));

        let mobility = match () {
            () if aims.is_giveaway => [[5., 5.], [0., 0.]],
            () if kind.is_leader || kind.is_runner && character.has_leaders => [[0., 0.]; 2],
            () if character.is_compulsory => [[0.6, 0.8], [0., 0.]],
            () => [[2.6, 3.2], [-6., -12.]],
        };
        self.set(Term::Mobility, row, 0, &mobility);
        if character.is_material && !kind.is_leader {
            let (weaker, loose) = ((worth / 6.).min(55.), (worth / 5.).min(28.));
            let anchored = if kind.is_runner { 9. } else { 4. };
            let threats = [-2. * weaker, -weaker, -2. * loose, -0.6 * loose, 2., anchored];
            self.set(Term::Threats, row, 0, &threats.map(|value| [value; 2]));
        }
        if kind.is_runner && character.has_leaders {
            self.set(
                Term::Structure,
                row,
                0,
                &[[-9., -20.], [0., 0.], [-2., -4.], [-7., -9.], [5., 5.]],
            );
            self.set(Term::Passed, row, 0, &PASSED);
            self.set(
                Term::Passed,
                row,
                FAR,
                &PASSED.map(|[opening, ending]| [opening / 3., ending * 0.7]),
            );
            self.set(Term::Passed, row, 2 * FAR, &[[0., -1.6], [0., 3.2]]);
        } else if kind.is_runner && character.is_material {
            self.set(Term::Structure, row, 4, &[[4., 2.]]);
            self.set(Term::Passed, row, 0, &PASSED.map(|pair| pair.map(|value| value / 4.)));
        } else if kind.is_leader {
            self.set(Term::Structure, row, 0, &[[22., 0.], [6., 0.]]);
        } else if character.has_leaders && strokes().any(|it| it.step == [1, 0] && it.repeats.1 > 2)
        {
            // It wants an open file.
            let share = if kind.strength < 700 { 1. } else { 0.2 };
            self.set(Term::Structure, row, 0, &[[-16. * share, -4. * share], [-12. * share, 0.]]);
        }
        if kind.has_goal {
            let share = if kind.is_runner { 0.35 } else { 1. };
            let nearness = NEARNESS.map(|value| [value * share * 0.6, value * share]);
            self.set(Term::Goal, row, 0, &nearness.map(|pair| pair.map(|value| value / 2.)));
            self.set(Term::Goal, row, FAR, &nearness);
            self.set(Term::Goal, row, 2 * FAR, &[[100., 100.], [200., 200.]]);
        }
        let contact = match () {
            () if aims.flanks => [[0., 0.], [-5., -2.], [0., 0.], [-4., -1.]],
            () if aims.converts => [[5., 3.], [-4., -3.], [4., 2.], [-3., -2.]],
            () if aims.joins => [[8., 10.], [0., 0.], [6., 8.], [0., 0.]],
            () if character.is_compulsory && character.is_material => {
                [[1.5, 1.], [0., 0.], [1.5, 1.], [0., 0.]]
            }
            () => [[0., 0.]; 4],
        };
        self.set(Term::Contact, row, 0, &contact);
        self.set(Term::Contact, row, 8, &[if aims.flanks { [-110., -45.] } else { [0., 0.] }]);
    }

    fn placement(&mut self, row: usize, player: u8, piece: u8, kind: &Profile) {
        let (game, character, aims) = (self.game, self.character, self.character.aims);
        let [ranks, files] = Layout::sides(game, player);
        let inward = |place: u8, size: u8| {
            f32::from(place.min(size - 1 - place)) / f32::from((size - 1) / 2).max(1.)
        };
        let promotes = game.piece_facts(piece).best_promotion.is_some();
        let is_short =
            game.strategy.strokes.iter().all(|it| it.piece != piece || it.repeats.1 <= 2);
        for cell in game.board.cells() {
            let Spot { rank, file } = Layout::spot(game, player, cell);
            let across = if game.board.is_wrapped() { 0.5 } else { inward(file, files) };
            let (centre, gone) = (
                f32::midpoint(inward(rank, ranks), across) - 0.5,
                f32::from(rank) / f32::from(ranks - 1).max(1.),
            );
            let is_home = f32::from(rank == 0);
            let pair = match () {
                () if aims.flanks => {
                    [[260., 140.], [14., 16.], [0., 0.]][flanks(&game.board, cell).min(2)]
                }
                () if aims.joins => [60. * centre, 30. * centre],
                () if character.line.is_some() => [4. * centre, 0.],
                () if aims.is_giveaway || !kind.has_strokes || aims.converts => [0., 0.],
                () if kind.is_leader && kind.has_goal && !game.facts.has_check => [0., 0.],
                // It hides while the enemy is strong, and comes out when the enemy is weak.
                () if kind.is_leader && game.players[usize::from(player)].forward.is_some() => {
                    let is_beside_corner = f32::from(file.min(files - 1 - file) == 1);
                    [-170. * gone.min(0.5) - 34. * across + 14. * is_beside_corner, 70. * centre]
                }
                // It guards the last rank, where nothing else would.
                () if kind.is_runner && !character.has_leaders => {
                    [22. * is_home + 8. * across + 8. * gone, 6. * is_home + 30. * gone * gone]
                }
                () if kind.is_runner && promotes => [
                    46. * across
                        * across
                        * inward(rank.saturating_sub(1), ranks).max(inward(rank, ranks) - 0.35)
                        + 40. * gone * gone * gone,
                    36. * gone * gone,
                ],
                // One that never promotes is spent on the last rank.
                () if kind.is_runner => {
                    [(30. + 50. * across) * f32::from(gone > 0.5 && gone < 1.); 2]
                }
                () if is_short => [50. * centre - 10. * is_home, 44. * centre],
                () if kind.strength < 420 => [16. * centre - 14. * is_home, 16. * centre],
                () => [6. * across, 12. * centre + 12. * gone],
            };
            self.set(Term::Placement, row, self.layout.placement(game, player, cell), &[pair]);
        }
    }

    fn leaders(&mut self, row: usize, kind: &Profile) {
        let has_hands = self.character.has_hands;
        if kind.is_leader {
            let square = if has_hands { [5., 5.] } else { [3.4, 0.4] };
            self.set(
                Term::Danger,
                row,
                0,
                &[[-5., 0.], [1., 3.], [-1.6, 0.], [-1., -1.], square.map(|it| -it)],
            );
            return;
        }
        self.set(
            Term::Assault,
            row,
            0,
            &[[4., 1.], [10., 8.], [4., 2.], [12., 12.], [0., 0.], [12., 6.], [5., 0.]],
        );
        for (column, (ahead, aside)) in
            (-NEAR..=NEAR).flat_map(|it| (0..=NEAR).map(move |aside| (it, aside))).enumerate()
        {
            let nearness = real(NEAR - ahead.abs().max(aside));
            let shield = match (ahead, aside) {
                (1, 0 | 1) if kind.is_runner => 18.,
                (2, 0 | 1) | (0, 1) if kind.is_runner => 9.,
                _ if has_hands && kind.strength < 450 => 3. * nearness * nearness,
                _ if kind.strength < 420 && !kind.is_runner => 4. * nearness,
                _ => 0.,
            };
            let pressure = if has_hands {
                12.
            } else if kind.is_runner {
                3.
            } else {
                6.
            } * nearness.min(2.);
            self.set(Term::NearOwn, row, column, &[[shield, 0.]]);
            self.set(
                Term::NearFoe,
                row,
                column,
                &[[pressure, if kind.is_runner { 0. } else { pressure / 2. }]],
            );
        }
    }

    /// A counter is taken to be good to have, unless the game is won by running it down.
    fn counters(&mut self) {
        for (row, register) in self.game.script.registers.iter().map(|it| it.facts).enumerate() {
            let value = |above: u8| match register.role {
                Role::Counter if register.is_countdown => 600. / f32::from(above).max(1.),
                Role::Counter => {
                    35. * f32::from(above) * f32::from(register.most - register.least).max(15.)
                        / 15.
                }
                _ => 0.,
            };
            let pairs: Vec<Pair> = (0..16).map(|above| [value(above); 2]).collect();
            self.set(Term::Counter, row, 0, &pairs);
        }
    }

    fn standing(&mut self) {
        let (character, aims) = (self.character, self.character.aims);
        let tempo = match () {
            () if aims.flanks || character.is_compulsory && character.is_material => 0.,
            () if aims.converts || character.is_territorial => 100.,
            () if character.has_hands => 40.,
            () => 14.,
        };
        for player in 0..self.game.players.len() {
            self.set(Term::Tempo, player, 0, &vec![[tempo; 2]; self.layout.width(Term::Tempo)]);
        }
        let has_gravity = self.game.board.gravity;
        for missing in 0..MOST_MISSING {
            let [waiting, moving] =
                OPEN_LINE[(missing + 1).saturating_sub(character.moves_a_turn.into())];
            // With gravity, a line cannot be filled at will.
            let (waiting, moving) =
                if has_gravity { (waiting * 0.45, waiting * 0.45) } else { (waiting, moving) };
            self.set(Term::Lines, 0, missing, &[[waiting; 2]]);
            self.set(Term::Lines, 0, MOST_MISSING + missing, &[[moving; 2]]);
        }
        // When the board fills up, the first player gets the odd rows.
        self.set(
            Term::Lines,
            0,
            2 * MOST_MISSING,
            &[[130., 200.], [0., 0.], [30., 50.], [80., 150.]],
        );
        let moves = if aims.flanks { [14., 12.] } else { [2., 2.] };
        let [pursuit, exchanges] =
            if character.is_material { [[0., 1.], [0., 1.]] } else { [[0., 0.]; 2] };
        let spread = if aims.joins { [-14., -18.] } else { [0., 0.] };
        self.set(
            Term::Standing,
            0,
            0,
            &[moves, moves, [8., 12.], [10., 60.], [14., 0.], spread, pursuit, exchanges],
        );
    }
}
