//! What a person can ask for, by word, key or button.

use std::env;
use std::path::PathBuf;

use piecewise_runtime::notation::quoted;

use crate::start::Arrangement;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Restart,
    /// Begin a new match from another arrangement of the setup.
    Start(Arrangement),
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
    /// Go back to the list of games that the match was opened from.
    List,
    Moves,
    Position,
    Sfen,
    /// Put the position on the clipboard.
    Copy,
    /// Begin a new match from this position.
    SetPosition(String),
    Edit(Edit),
    Rules,
    /// Ask who plays, and begin a new match.
    New,
    Resign,
    OfferDraw,
    /// Everyone has agreed to it.
    Draw,
    /// Turn the analysis on or off.
    Analyse,
    /// With no text, the front end asks for it.
    Comment(String),
    Uncomment,
    /// Show in full what the panel says of the position.
    Notes,
    /// Follow the continuation with this number, from 1.
    Variation(usize),
    MainLine,
    /// Make the line that is shown the main one.
    Promote,
    /// Go on with the match that was never finished, or delete it.
    Resume,
    Discard,
    Games,
    Menu,
    Help,
    Quit,
}

/// A step in setting up a position by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Begin,
    Clear,
    /// Make it the next player's turn.
    Turn,
    /// Add the chosen piece to its owner's hand, or take one from it.
    Hand(bool),
    Done,
    Cancel,
}

/// A command that takes no argument.
pub(super) struct Action {
    pub label: &'static str,
    /// The letter that does the same with Ctrl.
    pub letter: Option<char>,
    pub command: Command,
}

const fn action(label: &'static str, letter: char, command: Command) -> Action {
    Action { label, letter: if letter == ' ' { None } else { Some(letter) }, command }
}

/// These have buttons of their own.
pub(super) const BUTTONS: [Action; 8] = [
    action("Rules", 'b', Command::Rules),
    action("Undo", 'z', Command::Undo),
    action("Redo", 'y', Command::Redo),
    action("Hint", 't', Command::Hint),
    action("New", 'n', Command::New),
    action("Flip", 'f', Command::Flip),
    action("Save", 's', Command::Save(None)),
    action("Open", 'o', Command::Open(None)),
];

pub(super) const MENU: [Action; 11] = [
    action("Show how a piece moves", 'p', Command::Piece(String::new())),
    action("Let the computer play this side, or stop it", 'a', Command::Swap),
    action("Analysis on or off", 'e', Command::Analyse),
    action("Add a comment", 'k', Command::Comment(String::new())),
    action("Set up a position", ' ', Command::Edit(Edit::Begin)),
    action("Copy the position as FEN", ' ', Command::Copy),
    action("Back to the list of saved games", ' ', Command::List),
    action("Offer a draw", ' ', Command::OfferDraw),
    action("Resign", ' ', Command::Resign),
    action("Restart", 'r', Command::Restart),
    action("Help", ' ', Command::Help),
];

impl Command {
    /// The command of a letter that is pressed with Ctrl.
    pub fn of_shortcut(letter: char) -> Option<Self> {
        match letter.to_ascii_lowercase() {
            'g' => Some(Self::Games),
            'q' => Some(Self::Quit),
            letter => BUTTONS
                .into_iter()
                .chain(MENU)
                .find(|it| it.letter == Some(letter))
                .map(|it| it.command),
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
            ("position", "sfen") | ("sfen", "") => Self::Sfen,
            ("position" | "fen", _) if !rest.is_empty() => Self::SetPosition(rest.into()),
            ("copy", "") => Self::Copy,
            ("setup" | "edit", "") => Self::Edit(Edit::Begin),
            ("clear", "") => Self::Edit(Edit::Clear),
            ("turn", "") => Self::Edit(Edit::Turn),
            ("give", "") => Self::Edit(Edit::Hand(true)),
            ("take", "") => Self::Edit(Edit::Hand(false)),
            ("done", "") => Self::Edit(Edit::Done),
            ("cancel", "") => Self::Edit(Edit::Cancel),
            ("rules", "") => Self::Rules,
            ("new", "") => Self::New,
            ("resign", "") => Self::Resign,
            ("draw", "") => Self::OfferDraw,
            ("analyze" | "analyse" | "analysis", "") => Self::Analyse,
            ("comment", _) => Self::Comment(rest.into()),
            ("uncomment", "") => Self::Uncomment,
            ("notes", "") => Self::Notes,
            ("main", "") => Self::MainLine,
            ("promote", "") => Self::Promote,
            ("resume", "") => Self::Resume,
            ("discard", "") => Self::Discard,
            ("list", "") => Self::List,
            ("menu" | "more", "") => Self::Menu,
            ("variation", _) => match rest.parse() {
                Ok(number) => Self::Variation(number),
                Err(_) => return Some(Err("give the variation's number after it".into())),
            },
            ("games", "") => Self::Games,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            ("computer", _) => assign(true),
            ("human", _) => assign(false),
            ("piece", _) => Self::Piece(rest.into()),
            ("save", _) => Self::Save(path(rest)),
            ("open" | "load", _) => Self::Open(path(rest)),
            ("start", _) if !rest.is_empty() => match Arrangement::parse(rest) {
                Ok(arrangement) => Self::Start(arrangement),
                Err(help) => return Some(Err(help.into())),
            },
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
