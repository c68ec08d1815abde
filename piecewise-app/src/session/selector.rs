//! The selector: unfinished matches, recent files and the families of games, or what a search finds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use super::{Session, Stage};
use crate::any_game::AnyGame;
use crate::catalog::Listed;
use crate::command::Command;
use crate::control::Control;
use crate::job::Job;
use piecewise_runtime::Game;
use piecewise_runtime::engine::{Engine, Rng};
use piecewise_runtime::notation::in_words;

pub struct GameCard {
    pub group: &'static str,
    pub title: String,
    pub summary: String,
    /// The game of the catalog whose picture it has.
    pub game: Option<usize>,
    pub control: Control,
}

/// A position of each game that has been looked at. Opening a game takes a while, so a thread does it.
#[derive(Default)]
pub(super) struct Previews {
    positions: BTreeMap<usize, AnyGame>,
    wanted: RefCell<Vec<usize>>,
    job: Option<Job<Vec<(usize, AnyGame)>>>,
}

impl Session {
    fn games(&self) -> &[Listed] {
        self.catalog.as_ref().map_or(&[], |catalog| &catalog.games)
    }

    /// All that fits what has been typed. The last opens a file.
    pub fn entries(&self) -> Vec<GameCard> {
        let games = self.games();
        let abandoned = self.abandoned.iter().enumerate().map(|(index, abandoned)| GameCard {
            group: "Unfinished matches",
            title: abandoned.title(),
            summary: format!("Resume this match, {}.", abandoned.progress()),
            game: games.iter().position(|game| abandoned.stem.as_deref() == Some(game.stem)),
            control: Control::Abandoned(index),
        });
        let left = self.set_aside.iter().enumerate().map(|(index, open_match)| GameCard {
            group: "Unfinished matches",
            title: in_words(open_match.controller.game().name()),
            summary: format!("Go back to this match, at move {}.", open_match.controller.ply() + 1),
            game: games
                .iter()
                .position(|game| open_match.controller.source.stem == Some(game.stem)),
            control: Control::SetAside(index),
        });
        let recent = self.settings.recent.iter().map(|path| GameCard {
            group: "Recent files",
            title: path.file_name().unwrap_or_default().to_string_lossy().into(),
            summary: format!("In {}", path.parent().unwrap_or(path).display()),
            game: None,
            control: Control::Command(Command::Open(Some(path.clone()))),
        });
        let bundled = games.iter().enumerate().map(|(index, game)| GameCard {
            group: game.family,
            title: in_words(&game.name),
            summary: game.summary.clone(),
            game: Some(index),
            control: Control::Game(index),
        });
        let mut entries: Vec<GameCard> =
            left.chain(abandoned).chain(recent).chain(bundled).collect();
        let plain = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
        let (typed, words) = (plain(&self.focus.typed), self.focus.typed.to_lowercase());
        if !typed.is_empty() {
            // The game that it names, those that it begins, those that hold it, and then the others.
            let rank = |entry: &GameCard| {
                let (title, rest) = (
                    plain(&entry.title),
                    format!("{} {}", entry.group, entry.summary).to_lowercase(),
                );
                let tests = [
                    title == typed,
                    title.starts_with(&typed),
                    title.contains(&typed),
                    words.split_whitespace().all(|word| rest.contains(word)),
                ];
                Some((
                    tests.into_iter().position(|passes| passes)?,
                    !matches!(entry.control, Control::Game(_)),
                ))
            };
            entries.retain(|entry| rank(entry).is_some());
            entries.sort_by_cached_key(rank);
            entries.iter_mut().for_each(|entry| entry.group = "Found");
        }
        entries.push(GameCard {
            group: "Your own",
            title: "Open a file".into(),
            summary: "Rules in a .game file, or saved games in PGN, PDN or SGF.".into(),
            game: None,
            control: Control::Command(Command::Open(None)),
        });
        entries
    }

    /// The entries in each row, where a group begins a row of its own.
    pub fn rows_of(&self, entries: &[GameCard]) -> Vec<Vec<usize>> {
        let indices: Vec<usize> = (0..entries.len()).collect();
        let groups = indices.chunk_by(|&one, &next| entries[one].group == entries[next].group);
        groups.flat_map(|group| group.chunks(self.focus.columns.max(1))).map(Vec::from).collect()
    }

    pub(super) fn steer_selector(&mut self, down: isize, right: isize) {
        let entries = self.entries();
        let (rows, entry) = (self.rows_of(&entries), self.focus.entry.min(entries.len() - 1));
        let row = rows.iter().position(|row| row.contains(&entry)).unwrap_or(0);
        let target = &rows[row.saturating_add_signed(down).min(rows.len() - 1)];
        let entry = target[(entry - rows[row][0]).min(target.len() - 1)];
        self.focus.entry = entry.saturating_add_signed(right).min(entries.len() - 1);
    }

    pub(super) fn pointed_game(&self) -> Option<&Listed> {
        let index =
            self.entries().get(self.focus.entry).filter(|_| self.stage == Stage::Selector)?.game?;
        self.games().get(index)
    }

    /// A position of the game with this index, once it has been opened.
    pub fn preview(&self, index: usize) -> Option<&AnyGame> {
        let position = self.previews.positions.get(&index);
        self.previews.wanted.borrow_mut().extend(position.is_none().then_some(index));
        position
    }

    pub(super) fn poll_previews(&mut self) -> bool {
        let previews = &mut self.previews;
        if let Some(found) = previews.job.as_mut().and_then(|job| job.take(Duration::ZERO)) {
            previews.positions.extend(found);
            previews.job = None;
            return true;
        }
        let mut wanted = previews.wanted.take();
        wanted.retain(|index| !previews.positions.contains_key(index));
        if let (None, false, Some(catalog)) = (&previews.job, wanted.is_empty(), &self.catalog) {
            let games = catalog.games.clone();
            // A few at a time, so that the first are soon seen.
            wanted.truncate(5);
            let open = move || {
                wanted
                    .into_iter()
                    .map(|index| (index, portrait(&games[index].game().start)))
                    .collect()
            };
            previews.job = Job::start(open).ok();
        }
        false
    }
}

/// An empty board tells little about a game, so a few moves are made on it.
fn portrait(start: &AnyGame) -> AnyGame {
    let (game, mut state, mut rng) = (start.describe(), start.clone(), Rng::new(3));
    let moves =
        if game.setup.is_empty() { (game.board.cells().count() / 3 + 2).min(24) } else { 0 };
    for _ in 0..moves {
        let legal = state.legal_moves();
        let Some(chosen) = legal.get(rng.below(legal.len().max(1) as u32) as usize) else { break };
        state = state.apply(chosen);
    }
    state
}
