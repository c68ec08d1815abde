//! Who plays each side, and the computer's turns and hints.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::thinker::Thinker;
use super::{Controller, Notice, sheet};
use crate::engine::{Engine, Facing};
use crate::notation::{find_name, list, quoted};
use crate::{Computer, Description, PlayerInfo};

/// Computers that play each other stop to ask after this many moves, since a game may have no end.
const PATIENCE: usize = 10_000;
const USUAL_LEVEL: u8 = 5;

pub struct Seats {
    is_computer: Vec<bool>,
    pub level: u8,
    pub(super) seed: Option<u64>,
    /// Whether the computer waits to be told to go on.
    pub(super) is_paused: bool,
    /// On a person's turn, this is for a hint.
    thinker: Option<Thinker>,
}

impl Seats {
    pub(super) fn new(game: &Description) -> Self {
        let is_computer = vec![false; game.players.len()];
        Self { is_computer, level: USUAL_LEVEL, seed: None, is_paused: false, thinker: None }
    }

    pub fn is_computer(&self, player: u8) -> bool {
        self.is_computer.get(usize::from(player)) == Some(&true)
    }

    pub fn is_thinking(&self) -> bool {
        self.thinker.is_some()
    }

    pub(super) fn interrupt(&mut self) {
        self.thinker = None;
    }

    /// A seed promises the same moves, which a limit on time would not give.
    fn computer(&self, level: u8) -> Computer {
        let computer = Computer::with_level(level);
        match self.seed {
            Some(seed) => computer.seed(seed),
            None => computer
                .seed(RandomState::new().hash_one(0))
                .at_most(Duration::from_millis(100) * u32::from(level).pow(2)),
        }
    }
}

impl Controller {
    /// The computer adds nothing to a record that has a result.
    pub fn is_computers_turn(&self) -> bool {
        self.verdict.is_none()
            && self.recorded_result().is_none()
            && self.seats.is_computer(self.state().turn())
    }

    /// Whether it is the computer's turn, and it waits to be told to go on.
    pub fn is_paused(&self) -> bool {
        self.is_computers_turn() && self.seats.is_paused
    }

    /// Seats the players that `word` names; with no word, the player to move or every computer.
    pub(super) fn seat(&mut self, word: &str, is_computer: bool) -> Result<(), String> {
        let (game, count) = (self.game(), self.game().player_count());
        let names = || game.players.iter().map(PlayerInfo::name);
        let numbered = || word.parse::<u8>().ok()?.checked_sub(1).filter(|&player| player < count);
        let players =
            match (find_name(names(), word).or_else(numbered), word.to_lowercase().as_str()) {
                (Some(player), _) => player..player + 1,
                (None, "") if is_computer => self.state().turn()..self.state().turn() + 1,
                (None, "" | "all" | "both") => 0..count,
                (None, _) => {
                    let names = list(names().chain(["all"]), "or");
                    return Err(format!("there is no player {}; choose {names}", quoted(word)));
                }
            };
        if players.contains(&self.state().turn()) {
            self.put_down();
            self.seats.interrupt();
            self.seats.is_paused = false;
        }
        self.seats.is_computer.resize(count.into(), false);
        self.seats.is_computer[players.start.into()..players.end.into()].fill(is_computer);
        Ok(())
    }

    /// Whether the only person at the board plays down it.
    pub(super) fn faces_away(&self) -> bool {
        let mut people =
            (0..self.game().player_count()).filter(|&player| !self.seats.is_computer(player));
        people.next().is_some_and(|player| self.game().facing(player) == Facing::Down)
            && people.next().is_none()
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), String> {
        self.check_turn()?;
        self.put_down();
        self.think(self.seats.level.max(USUAL_LEVEL));
        Ok(())
    }

    /// Ends a pause, or makes the computer move now.
    pub(super) fn go(&mut self) -> Result<(), String> {
        self.seats.is_paused = false;
        self.seats.thinker.iter().for_each(Thinker::hurry);
        let is_awaited = self.is_computers_turn() || self.seats.is_thinking();
        is_awaited.then_some(()).ok_or_else(|| "it is not the computer's turn".into())
    }

    fn think(&mut self, level: u8) {
        match Thinker::start(self.seats.computer(level), self.history.clone()) {
            Ok(thinker) => self.seats.thinker = Some(thinker),
            Err(error) => {
                self.notice = Some(Notice::Error(format!("the computer cannot start: {error}")));
                self.seats.is_paused = true;
            }
        }
    }

    /// Starts the computer on its turn, and tells whether it did.
    fn rouse(&mut self) -> bool {
        let is_due = self.is_computers_turn() && !self.seats.is_paused && !self.seats.is_thinking();
        if is_due {
            self.think(self.seats.level);
        }
        is_due
    }

    /// Lets the computer move or hint if it is ready. Tells whether anything has changed.
    pub fn poll(&mut self) -> bool {
        // A diagram hides the board, so the move would not be seen.
        let is_ready =
            self.diagram.is_none() && self.seats.thinker.as_ref().is_some_and(Thinker::is_ready);
        self.rouse() || is_ready && self.wait()
    }

    /// Starts the computer on its turn, and tells whether [`wait`](Self::wait) would have to.
    pub fn is_busy(&mut self) -> bool {
        self.rouse();
        self.seats.thinker.as_ref().is_some_and(|thinker| !thinker.is_finished())
    }

    /// Waits for the computer's move or hint. False if neither is due.
    pub fn wait(&mut self) -> bool {
        self.rouse();
        let Some(chosen) = self.seats.thinker.take().and_then(Thinker::wait) else { return false };
        if self.is_computers_turn() {
            self.play(&chosen);
            self.seats.is_paused |= self.ply().is_multiple_of(PATIENCE);
        } else {
            self.notice =
                Some(Notice::News(format!("Hint: {}", sheet::spell(self.state(), &chosen))));
            self.hint = Some(chosen);
        }
        true
    }
}
