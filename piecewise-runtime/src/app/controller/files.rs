//! Saving and opening the match, and carrying it over to rules that have changed.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::Controller;
use super::sheet::Sheet;
use crate::app::saving;
use crate::engine::Engine;
use crate::notation::{quoted, setup};
use crate::{AnyGame, Game, Match, MoveDetails, Notation, Record, records};

/// The latest save.
pub(super) struct Saved {
    path: PathBuf,
    text: String,
    moves: Vec<MoveDetails>,
}

/// The match before its rules changed. It is kept until a move is made, so that mending a slip in
/// the rules brings it all back.
#[derive(Clone)]
pub(super) struct Earlier {
    /// Absent for the setup.
    position: Option<String>,
    /// Those that were taken back too.
    moves: Vec<String>,
    ply: usize,
}

impl Controller {
    /// A name to offer for saving.
    pub fn file_name(&self) -> PathBuf {
        let fresh =
            || Path::new(&self.game().name().to_lowercase()).with_extension(self.extension());
        self.saved.as_ref().map_or_else(fresh, |saved| saved.path.clone())
    }

    fn extension(&self) -> &'static str {
        if records::is_draughts(&self.record.game.states()[0]) { "pdn" } else { "pgn" }
    }

    /// Returns a sentence that says what was done.
    pub(super) fn save(&mut self, path: &Path) -> Result<String, String> {
        if numbered(path).0 != path {
            return Err("a file is saved whole, so leave out the `#` and its number".into());
        }
        let needs_extension = path.extension().is_none() && !path.exists();
        let path =
            if needs_extension { path.with_extension(self.extension()) } else { path.into() };
        let name = path.display();
        let text = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("pdn") => {
                self.record.to_pdn().ok_or("PDN is for draughts; end the name in .pgn")?
            }
            Some("game") => return Err("a .game file holds rules; end the name in .pgn".into()),
            _ => self.record.to_pgn(),
        };
        let moves = self.record.game.moves().to_vec();
        let outgrown = self.saved.as_ref().filter(|saved| moves.starts_with(&saved.moves));
        let backup = saving::save(&path, &text, outgrown.map(|saved| saved.text.as_str()))
            .map_err(|error| format!("cannot save {name}: {error}"))?;
        let news = match backup.as_ref().and_then(|backup| backup.file_name()) {
            Some(backup) => format!("Saved {name}. What it held is now in {}.", backup.display()),
            None => format!("Saved {name}."),
        };
        self.saved = Some(Saved { path, text, moves });
        Ok(news)
    }

    /// Returns sentences that say what was done. A failure changes nothing.
    pub(super) fn open(&mut self, path: &Path) -> Result<String, String> {
        let (path, number) = numbered(path);
        let completed = path.with_extension(self.extension());
        let path = if path.extension().is_none() && !path.exists() && completed.exists() {
            &completed
        } else {
            path
        };
        let name = path.display();
        let file = File::open(path).map_err(|error| format!("cannot open {name}: {error}"))?;
        let mut records = Record::read(self.state(), file);
        let record = records.nth(number - 1).ok_or_else(|| match number {
            1 => format!("{name} holds no game"),
            _ => format!("{name} holds fewer than {number} games"),
        })?;
        let record = record.map_err(|fault| format!("cannot open {name}: {fault}"))?;
        let mut news = vec![match (number, records.next()) {
            (1, None) => format!("Opened {name}."),
            (_, None) => format!("Opened game {number} of {name}."),
            (_, Some(_)) => {
                format!("Opened game {number} of {name}; {name}#{} is the next.", number + 1)
            }
        }];
        news.extend(record.warnings().iter().map(|warning| format!("Note: {warning}.")));
        self.begin_again(record.game.states()[0].clone());
        record.game.moves().iter().for_each(|chosen| self.append(chosen));
        (self.record.tags, self.earlier, self.saved) = (record.tags, None, None);
        self.arrive();
        Ok(news.join(" "))
    }

    /// Replays the match by new rules, as far as they allow, and says why if that is not all of it.
    pub fn change_rules(&mut self, start: AnyGame) -> Result<(), String> {
        let earlier = self.earlier.take().unwrap_or_else(|| {
            let ply = self.ply();
            self.seek(usize::MAX);
            let (states, moves) = (self.record.game.states(), self.record.game.moves());
            let is_setup =
                states[0].snapshot() == states[0].restore(&setup(self.game())).snapshot();
            let spell = |(state, chosen): (&AnyGame, _)| {
                state.format_move_in(Notation::Coordinates, chosen)
            };
            Earlier {
                position: (!is_setup).then(|| states[0].position()),
                moves: states.iter().zip(moves).map(spell).collect(),
                ply,
            }
        });
        self.begin_again(start);
        let result = self.replay(&earlier);
        self.seek(earlier.ply);
        self.earlier = result.is_err().then_some(earlier);
        result
    }

    fn replay(&mut self, earlier: &Earlier) -> Result<(), String> {
        if let Some(text) = &earlier.position {
            let start = self.state().with_position(text);
            self.begin_again(
                start.map_err(|fault| format!("the first position is now impossible: {fault}"))?,
            );
        }
        for text in &earlier.moves {
            let chosen = self.state().parse_move(text);
            self.append(
                &chosen.map_err(|fault| {
                    format!("the game now stops before {}: {fault}", quoted(text))
                })?,
            );
        }
        Ok(())
    }

    fn begin_again(&mut self, start: AnyGame) {
        (self.record.game, self.sheet, self.seats.is_paused) =
            (Match::new(start), Sheet::default(), false);
    }

    fn append(&mut self, chosen: &MoveDetails) {
        self.sheet.write(&self.record.game, chosen);
        self.record.game.play_unchecked(chosen.clone());
    }
}

/// Splits `games.pgn#3`, unless a file has that very name.
fn numbered(path: &Path) -> (&Path, usize) {
    let parts = path.to_str().and_then(|text| text.rsplit_once('#')).filter(|_| !path.exists());
    let split = parts.and_then(|(file, number)| Some((Path::new(file), number.parse().ok()?)));
    split.filter(|&(_, number)| number > 0).unwrap_or((path, 1))
}
