//! The match in progress, as every front end sees and changes it.

mod clicks;
mod commands;
mod diagram;
mod files;
mod move_list;
mod partial_move;
mod players;
mod scene;
mod search_thread;
mod status;

#[cfg(feature = "gui")]
pub(super) use scene::View;
pub use scene::{Mark, Scene, Surface};

use std::path::PathBuf;

use crate::any_game::AnyGame;
use crate::command::Command;
use crate::options::PlayOptions;
use diagram::Diagram;
use files::{Earlier, Saved};
use move_list::MoveList;
use partial_move::PartialMove;
use piecewise_records::{Step, Transcript};
use piecewise_runtime::engine::{Engine, Verdict};
use piecewise_runtime::notation::{Choices, Entry};
use piecewise_runtime::{Cell, Description, Game, Match, MoveDetails, in_reading_order};
use players::Players;

pub struct Controller {
    /// All that saving writes.
    transcript: Transcript<AnyGame>,
    /// How many steps of its main line lead to the point that is being looked at.
    ply: usize,
    /// The match at that point.
    history: Match<AnyGame>,
    /// The main line: the moves made, and then those that were taken back.
    pub move_list: MoveList,
    /// In reading order; none once the game is over.
    legal: Vec<MoveDetails>,
    verdict: Option<Verdict>,
    partial_move: PartialMove,
    pub players: Players,
    is_flipped: bool,
    hint: Option<MoveDetails>,
    diagram: Option<Diagram>,
    /// The answer to the latest request.
    pub notice: Option<Notice>,
    /// The cells through which a piece has just moved, for a front end that shows it moving.
    pub motion: Option<Vec<Cell>>,
    /// Whether a move has been made that no file holds.
    is_unsaved: bool,
    file: Option<PathBuf>,
    saved: Option<Saved>,
    earlier: Option<Earlier>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A sentence.
    News(String),
    /// A sentence, and clauses as after `warning:`.
    Warned(String, Vec<String>),
    /// A clause, as after `error:`.
    Error(String),
}

impl Controller {
    pub fn new(start: AnyGame) -> Self {
        let mut controller = Self {
            players: Players::new(start.describe()),
            transcript: Transcript::new(start.clone()),
            ply: 0,
            history: Match::new(start),
            move_list: MoveList::default(),
            legal: Vec::new(),
            verdict: None,
            partial_move: PartialMove::default(),
            is_flipped: false,
            hint: None,
            diagram: None,
            notice: None,
            motion: None,
            is_unsaved: false,
            file: None,
            saved: None,
            earlier: None,
        };
        controller.arrive();
        controller
    }

    pub fn with_options(start: AnyGame, options: &PlayOptions) -> Result<Self, String> {
        let mut controller = Self::new(start);
        if let Some(path) = &options.load {
            controller.notice = Some(controller.open(path)?);
        }
        for players in &options.computer {
            controller.assign(players, true)?;
        }
        controller.players.level = options.level.unwrap_or(controller.players.level);
        controller.players.seed = options.seed;
        controller.is_flipped = !options.display.is_by_line() && controller.faces_away();
        Ok(controller)
    }

    /// Stops the computer, and keeps the match if it is under way or not saved.
    pub fn set_aside(mut self) -> Option<Self> {
        self.arrive();
        self.notice =
            Some(Notice::News("This is the match that you left. Restart for a new one.".into()));
        (self.is_unsaved || self.move_list.len() > 0 && self.verdict.is_none()).then_some(self)
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Whether `command` would lose moves, so that a person should be asked first.
    pub fn is_endangered_by(&self, command: &Command) -> bool {
        self.is_unsaved
            && matches!(command, Command::Quit | Command::Restart | Command::Open(Some(_)))
    }

    pub fn state(&self) -> &AnyGame {
        self.history.state()
    }

    pub fn game(&self) -> &Description {
        self.state().describe()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// How many moves have been made.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// A move as the list shows it.
    pub fn move_text(&self, ply: usize) -> &str {
        self.move_list.text(ply, self.ply(), self.state().is_sealed())
    }

    /// Whether a choice has been made that the others may not know yet.
    pub fn has_secrets(&self) -> bool {
        self.history.secrets() > 0
    }

    /// The move that was made so many before the latest, with the state in which it was made.
    pub fn earlier_move(&self, before: usize) -> Option<(&AnyGame, &MoveDetails)> {
        let ply = self.history.moves().len().checked_sub(before + 1)?;
        Some((&self.history.states()[ply], &self.history.moves()[ply]))
    }

    /// The latest move, with the state in which it was made.
    pub fn last_move(&self) -> Option<(&AnyGame, &MoveDetails)> {
        self.earlier_move(0)
    }

    /// The legal moves that fit the chain begun so far.
    pub fn moves(&self) -> Vec<MoveDetails> {
        let fits =
            |chosen: &&MoveDetails| self.begun().is_empty() || self.partial_move.can_make(chosen);
        self.legal.iter().filter(fits).cloned().collect()
    }

    /// Takes a typed move or part of one. A refusal changes nothing.
    pub fn enter(&mut self, text: &str) -> Result<(), String> {
        self.check_turn()?;
        let moves = self.moves();
        let entry = Choices::of(self.state(), &moves).read_entry(text, self.begun());
        self.notice = None;
        match entry.map_err(|refusal| refusal.to_string())? {
            Entry::Partial(stops) => self.take_up(stops),
            Entry::Whole(index) => self.try_play(&moves[index])?,
        }
        Ok(())
    }

    /// Fails unless a person may move now.
    fn check_turn(&self) -> Result<(), String> {
        if self.verdict.is_some() {
            Err("the game is over; you can undo, restart or quit".into())
        } else if self.is_computers_turn() {
            Err(format!("the computer plays {}", self.game().player_name(self.state().turn())))
        } else {
            Ok(())
        }
    }

    /// Makes a legal move, or says why not and stops the computer.
    fn play(&mut self, chosen: &MoveDetails) {
        if let Err(fault) = self.try_play(chosen) {
            self.put_down();
            (self.notice, self.players.is_paused) = (Some(Notice::Error(fault)), true);
        }
    }

    /// Fails if the move leads past the limit on moves, where no front end could go on.
    fn try_play(&mut self, chosen: &MoveDetails) -> Result<(), String> {
        self.state().play(chosen.clone()).map_err(|refusal| refusal.to_string())?;
        let mut route = self.state().routes(chosen).swap_remove(0);
        // What was entered jump by jump has been seen already.
        route.drain(..self.partial_move.legs_seen().min(route.len().saturating_sub(1)));
        let listed = (self.ply < self.move_list.len()).then(|| self.step_at(self.ply));
        if !matches!(listed, Some(Step::Move(listed)) if listed == chosen) {
            self.transcript.branch(self.move_list.node_after(self.ply), chosen);
            self.move_list.rewrite(&self.transcript, self.ply, self.history.state());
            (self.is_unsaved, self.earlier) = (true, None);
        }
        self.history.play_unchecked(chosen.clone());
        self.ply += 1;
        self.players.is_paused = false;
        self.arrive();
        self.motion = Some(route);
        Ok(())
    }

    fn step_at(&self, ply: usize) -> &Step<AnyGame> {
        self.transcript.step(self.move_list.node_after(ply + 1))
    }

    /// Goes back or forward along the list of moves. The computer then waits to be told to go on.
    fn seek(&mut self, ply: usize) {
        let ply = ply.min(self.move_list.len());
        while self.ply > ply && self.history.undo().is_some() {
            self.ply -= 1;
        }
        // A match cannot be taken back past a null move.
        if self.ply > ply {
            (self.history, self.ply) = (self.transcript.replay(ply), ply);
        }
        for ply in self.ply..ply {
            self.transcript.step(self.move_list.node_after(ply + 1)).make(&mut self.history);
        }
        self.ply = ply;
        self.arrive();
        self.players.is_paused = ply < self.move_list.len();
    }

    /// Takes up another transcript, at its start.
    fn begin_again(&mut self, transcript: Transcript<AnyGame>) {
        self.move_list.rewrite(&transcript, 0, &transcript.start.state);
        (self.history, self.ply) = (transcript.replay(0), 0);
        (self.transcript, self.saved, self.earlier) = (transcript, None, None);
        self.seek(0);
    }

    /// Forgets whatever belonged to the previous position.
    fn arrive(&mut self) {
        self.verdict = self.history.verdict();
        self.legal = match self.verdict {
            Some(_) => Vec::new(),
            None => in_reading_order(self.state()).to_vec(),
        };
        self.players.interrupt();
        (self.partial_move, self.hint, self.diagram, self.motion) =
            (PartialMove::default(), None, None, None);
    }
}
