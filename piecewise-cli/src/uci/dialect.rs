//! How moves and positions are spelled in UCI, by the conventions of Fairy-Stockfish.

use piecewise::{Description, Game, Match, MoveDetails, Notation};
use piecewise_app::AnyGame;
use piecewise_runtime::engine::{Engine, Stage};
use piecewise_runtime::notation::{coordinate, quoted};

/// The bundled games that Fairy-Stockfish calls otherwise than by the letters of their stems.
const NAMES: [(&str, &str); 9] = [
    ("amazon_chess", "amazon"),
    ("berolina_chess", "berolina"),
    ("capablanca_chess", "capablanca"),
    ("chess960", "fischerandom"),
    ("duck_chess", "duck"),
    ("grasshopper_chess", "grasshopper"),
    ("nightrider_chess", "nightrider"),
    ("reversi", "flipello"),
    ("three_check", "3check"),
];

/// The value of `UCI_Variant` for a file's stem, or for a game's name.
pub fn variant_name(stem: &str) -> String {
    let known = NAMES.iter().find(|(own, _)| letters(own) == letters(stem));
    known.map_or_else(|| letters(stem), |(_, theirs)| (*theirs).into())
}

fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Clone, Copy)]
pub struct Dialect {
    /// Whether castling is spelled as the king taking the rook.
    pub is_960: bool,
    /// Whether a move and the obstacle that is put down after it are one word, as in `e2e4,e4d5`.
    joins: bool,
    /// Whether every piece is a `P`, and a placement is a drop.
    drops: bool,
}

impl Dialect {
    pub fn of(game: &Description) -> Self {
        let stages = game
            .script
            .steps
            .iter()
            .map(|step| step.facts)
            .filter(|stage| stage.waits() && *stage != Stage::Over);
        let is_obstacle = |piece: u8| {
            let moves = game.strategy.strokes.iter().any(|stroke| stroke.piece == piece);
            game.piece_facts(piece).is_placed && !moves
        };
        let aims = game.strategy.aims;
        Self {
            is_960: false,
            joins: stages.eq([Stage::Opener, Stage::Play])
                && !game.strategy.strokes.is_empty()
                && (0..game.pieces().len() as u8).any(is_obstacle),
            drops: aims.converts && game.pieces().len() == 1,
        }
    }

    /// How many decisions one word has.
    pub fn plies(self) -> u8 {
        1 + u8::from(self.joins)
    }

    /// Whether a word goes on after the move that led to `state`.
    pub fn goes_on(self, state: &AnyGame) -> bool {
        self.joins && state.stage() == Stage::Play
    }

    /// The words for a line of moves. A word that the line ends inside is left out.
    pub fn words(self, start: &AnyGame, line: &[MoveDetails]) -> Vec<String> {
        let (mut state, mut words, mut word) = (start.clone(), Vec::new(), String::new());
        let cell =
            |chosen: &MoveDetails| coordinate(start.description().board(), chosen.destination);
        for chosen in line {
            word += &if word.is_empty() { self.spell(&state, chosen) } else { cell(chosen) };
            state = state.apply(chosen);
            if self.goes_on(&state) {
                word.extend([",", &cell(chosen)]);
            } else {
                words.push(std::mem::take(&mut word));
            }
        }
        words
    }

    fn spell(self, state: &AnyGame, chosen: &MoveDetails) -> String {
        let cell = |cell| coordinate(state.description().board(), cell);
        let usual = state.format_move_in(Notation::Coordinates, chosen).replace(' ', "_");
        match (chosen.origin, chosen.partner) {
            (Some(king), Some((rook, _))) if self.is_960 => usual.replacen(
                &(cell(king) + &cell(chosen.destination)),
                &(cell(king) + &cell(rook)),
                1,
            ),
            _ if self.drops && chosen.is_placement() => format!("P@{}", cell(chosen.destination)),
            // A pass is a move of the mover's first piece to its own cell.
            _ if self.drops && usual == "pass" => {
                let own = state.cells_of_player(state.to_move()).into_iter();
                own.min_by_key(|it| (u8::MAX - it.row, it.column))
                    .map_or(usual, |it| cell(it).repeat(2))
            }
            _ => usual,
        }
    }

    /// Makes the moves of one word, or says why not.
    pub fn play(self, game: &mut Match<AnyGame>, word: &str) -> Result<(), String> {
        let first = word.split(',').next().unwrap_or(word);
        for (index, part) in word.split(',').enumerate() {
            let state = game.state();
            if part.is_empty() || index > 0 && !self.goes_on(state) {
                return Err(format!("{}: that is not one move", quoted(word)));
            }
            let is_meant = |chosen: &&MoveDetails| match index {
                0 => {
                    self.spell(state, chosen) == part
                        || Self { is_960: true, ..self }.spell(state, chosen) == part
                }
                _ => chosen.destination().is_some_and(|cell| {
                    let rest = part.strip_suffix(&coordinate(state.description().board(), cell));
                    rest.is_some_and(|rest| first.contains(rest))
                }),
            };
            let is_pass = part == "0000"
                || self.drops && part.is_ascii() && part[..part.len() / 2].repeat(2) == part;
            let read =
                state.parse_move(&if is_pass { "pass".into() } else { part.replace('_', " ") });
            let known = || state.legal_moves().iter().find(is_meant).cloned();
            let chosen = if index > 0
                && let Some(chosen) = known()
            {
                Ok(chosen)
            } else {
                read.or_else(|why| known().ok_or(why))
            };
            chosen
                .and_then(|chosen| game.play(chosen))
                .map_err(|why| format!("{}: {why}", quoted(word)))?;
        }
        Ok(())
    }

    /// Reads a FEN, with the game's own letters or with those of Fairy-Stockfish.
    pub fn position(self, start: &AnyGame, fen: &str) -> Result<AnyGame, String> {
        let (game, (cells, rest)) = (start.description(), fen.split_once(' ').unwrap_or((fen, "")));
        let symbol = game
            .pieces()
            .iter()
            .rfind(|piece| piece.facts.is_placed)
            .map_or("", |piece| piece.symbol());
        let cells = match cells.split('[').next() {
            Some(cells) if self.drops => {
                cells.replace('P', symbol).replace('p', &symbol.to_lowercase())
            }
            _ if self.joins => cells.replace('*', symbol),
            _ => cells.into(),
        };
        let translated = || start.with_position(&format!("{cells} {rest}")).ok();
        let own = start.with_position(fen).map_err(|why| why.to_string());
        own.or_else(|why| translated().ok_or(why))
    }
}
