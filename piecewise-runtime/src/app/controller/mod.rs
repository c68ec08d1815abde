//! The match in progress, as every front end sees and changes it.

mod diagram;
mod files;
mod hand;
mod orders;
mod pointing;
mod scene;
mod seats;
mod sheet;
mod status;
mod thinker;

#[cfg(feature = "gui")]
pub(super) use scene::View;
pub use scene::{Mark, Scene, Surface};

use super::PlayOptions;
use crate::engine::{Engine, Verdict};
use crate::notation::{Choices, Entry, in_reading_order};
use crate::{AnyGame, Cell, Description, Game, Match, MoveDetails, Record};
use diagram::Diagram;
use files::{Earlier, Saved};
use hand::Hand;
use seats::Seats;
use sheet::Sheet;

pub struct Controller {
    record: Record<AnyGame>,
    /// The moves made, and then those that were taken back.
    pub sheet: Sheet,
    /// In reading order; none once the game is over.
    legal: Vec<MoveDetails>,
    verdict: Option<Verdict>,
    hand: Hand,
    pub seats: Seats,
    is_flipped: bool,
    hint: Option<MoveDetails>,
    diagram: Option<Diagram>,
    /// The answer to the latest request.
    pub notice: Option<Notice>,
    /// The cells through which a piece has just moved, for a front end that shows it moving.
    pub motion: Option<Vec<Cell>>,
    saved: Option<Saved>,
    earlier: Option<Earlier>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A sentence.
    News(String),
    /// A clause, as after `error:`.
    Error(String),
}

impl Controller {
    pub fn new(start: AnyGame) -> Self {
        let mut controller = Self {
            seats: Seats::new(start.describe()),
            record: Record::new(Match::new(start)),
            sheet: Sheet::default(),
            legal: Vec::new(),
            verdict: None,
            hand: Hand::default(),
            is_flipped: false,
            hint: None,
            diagram: None,
            notice: None,
            motion: None,
            saved: None,
            earlier: None,
        };
        controller.arrive();
        controller
    }

    pub fn with_options(start: AnyGame, options: &PlayOptions) -> Result<Self, String> {
        let mut controller = Self::new(start);
        if let Some(path) = &options.load {
            controller.notice = Some(Notice::News(controller.open(path)?));
        }
        for players in &options.computer {
            controller.seat(players, true)?;
        }
        controller.seats.level = options.level.unwrap_or(controller.seats.level);
        controller.seats.seed = options.seed;
        controller.is_flipped = !options.display.is_by_line() && controller.faces_away();
        Ok(controller)
    }

    /// Stops the computer, and keeps the match if it is under way.
    pub fn set_aside(mut self) -> Option<Self> {
        self.arrive();
        self.notice =
            Some(Notice::News("This is the match that you left. Restart for a new one.".into()));
        (self.ply() > 0 && self.verdict.is_none()).then_some(self)
    }

    pub fn began_at(&self, start: &AnyGame) -> bool {
        self.game() == start.describe()
            && self.record.game.states()[0].position() == start.position()
    }

    pub fn state(&self) -> &AnyGame {
        self.record.game.state()
    }

    pub fn game(&self) -> &Description {
        self.state().describe()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// How many moves have been made.
    pub fn ply(&self) -> usize {
        self.record.game.moves().len()
    }

    /// A move as the list shows it.
    pub fn move_text(&self, ply: usize) -> &str {
        self.sheet.text(ply, self.ply(), self.state().is_sealed())
    }

    /// Whether a choice has been made that the others may not know yet.
    pub fn has_secrets(&self) -> bool {
        self.record.game.secrets() > 0
    }

    /// The move that was made so many before the latest, with the state in which it was made.
    pub fn earlier_move(&self, before: usize) -> Option<(&AnyGame, &MoveDetails)> {
        let (game, ply) = (&self.record.game, self.ply().checked_sub(before + 1)?);
        Some((&game.states()[ply], &game.moves()[ply]))
    }

    /// The latest move, with the state in which it was made.
    pub fn last_move(&self) -> Option<(&AnyGame, &MoveDetails)> {
        self.earlier_move(0)
    }

    /// The legal moves that fit the chain begun so far.
    pub fn moves(&self) -> Vec<MoveDetails> {
        let fits = |chosen: &&MoveDetails| self.begun().is_empty() || self.hand.can_make(chosen);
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
            Entry::Whole(index) => self.play(&moves[index]),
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

    fn play(&mut self, chosen: &MoveDetails) {
        let mut route = self.state().routes(chosen).swap_remove(0);
        // What was entered jump by jump has been seen already.
        route.drain(..self.hand.legs_seen().min(route.len().saturating_sub(1)));
        if self.sheet.chosen(self.ply()) != Some(chosen) {
            // What was said of a game that was opened may not be true of this one.
            let is_other_game = self.ply() < self.sheet.len();
            self.record.tags.retain(|(name, _)| {
                !is_other_game && !["Result", "Termination"].contains(&name.as_str())
            });
            self.sheet.write(&self.record.game, chosen);
        }
        self.record.game.play_unchecked(chosen.clone());
        self.earlier = None;
        self.seats.is_paused = false;
        self.arrive();
        self.motion = Some(route);
    }

    /// Goes back or forward along the sheet. The computer then waits to be told to go on.
    fn seek(&mut self, ply: usize) {
        while self.ply() > ply {
            self.record.game.undo();
        }
        while let Some(chosen) = self.sheet.chosen(self.ply()).filter(|_| self.ply() < ply) {
            self.record.game.play_unchecked(chosen.clone());
        }
        self.arrive();
        self.seats.is_paused = self.ply() < self.sheet.len();
    }

    /// Forgets whatever belonged to the previous position.
    fn arrive(&mut self) {
        self.verdict = self.record.game.verdict();
        self.legal = match self.verdict {
            Some(_) => Vec::new(),
            None => in_reading_order(self.state()).to_vec(),
        };
        self.seats.interrupt();
        (self.hand, self.hint, self.diagram, self.motion) = (Hand::default(), None, None, None);
    }
}
