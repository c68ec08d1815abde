//! What a person can ask for, by word, key or button.

use std::env;
use std::path::PathBuf;

use piecewise_runtime::notation::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Restart,
    /// Go back or forward to when so many moves had been made.
    Seek(usize),
    Flip,
    Hint,
    /// Let the computer go on after a pause.
    Go,
    /// Give the players that a word names to the computer, or take them back.
    Assign {
        players: String,
        is_computer: bool,
    },
    /// Swap the player to move between a person and the computer.
    Swap,
    Level(u8),
    /// Show how a piece moves, by its name or cell. With neither, the selected piece or the next.
    Piece(String),
    /// With no path, the front end asks for one.
    Save(Option<PathBuf>),
    Open(Option<PathBuf>),
    Moves,
    Position,
    Games,
    Help,
    Quit,
}

/// Each button's label, the letter that does the same with Ctrl, and its command.
pub(super) const BUTTONS: [(&str, char, Command); 8] = [
    ("Undo", 'z', Command::Undo),
    ("Redo", 'y', Command::Redo),
    ("Restart", 'r', Command::Restart),
    ("Hint", 't', Command::Hint),
    ("Flip", 'f', Command::Flip),
    ("Piece", 'p', Command::Piece(String::new())),
    ("Save", 's', Command::Save(None)),
    ("Open", 'o', Command::Open(None)),
];

impl Command {
    /// The command of a letter that is pressed with Ctrl.
    pub fn of_shortcut(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'a' => Some(Self::Swap),
            'g' => Some(Self::Games),
            'q' => Some(Self::Quit),
            letter => BUTTONS.into_iter().find(|button| button.1 == letter).map(|button| button.2),
        }
    }

    /// `None` if `line` does not start with a command's word.
    pub fn parse(line: &str) -> Option<Result<Self, String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let assign = |is_computer| Self::Assign { players: rest.into(), is_computer };
        Some(Ok(match (word.to_lowercase().as_str(), rest) {
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("restart", "") => Self::Restart,
            ("flip", "") => Self::Flip,
            ("hint", "") => Self::Hint,
            ("go", "") => Self::Go,
            ("moves", "") => Self::Moves,
            ("position", "") => Self::Position,
            ("games", "") => Self::Games,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            ("computer", _) => assign(true),
            ("human", _) => assign(false),
            ("piece", _) => Self::Piece(rest.into()),
            ("save", _) => Self::Save(path(rest)),
            ("open" | "load", _) => Self::Open(path(rest)),
            ("level", _) => match rest.parse() {
                Ok(level @ 1..=10) => Self::Level(level),
                _ if rest.is_empty() => return Some(Err("give a level from 1 to 10".into())),
                _ => return Some(Err(format!("levels run from 1 to 10, not {}", quoted(rest)))),
            },
            _ => return None,
        }))
    }
}

/// A path as people type or paste it: perhaps in quotation marks, perhaps from their home folder.
pub(super) fn path(text: &str) -> Option<PathBuf> {
    let unquoted =
        ['"', '\''].into_iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let text = unquoted.unwrap_or(text);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(env::home_dir()?.join(rest)));
    at_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}
