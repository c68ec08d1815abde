//! Who plays each side, and the computer's turns and hints.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::search_thread::SearchThread;
use super::{Controller, move_list};
use crate::notice::Notice;
use piecewise_computer::{Computer, Weights};
use piecewise_runtime::engine::{Engine, Facing};
use piecewise_runtime::notation::{find_name, list, quoted};
use piecewise_runtime::{Description, PlayerInfo};

/// Computers that play each other stop to ask after this many moves, since a game may have no end.
const PATIENCE: usize = 10_000;
pub const USUAL_LEVEL: u8 = 5;
/// A reply that came sooner would be hard to follow.
const LEAST_TIME: Duration = Duration::from_millis(400);

pub struct Players {
    is_computer: Vec<bool>,
    pub level: u8,
    pub(crate) seed: Option<u64>,
    /// Those that were asked for, or else the shipped ones.
    pub(crate) weights: Option<Weights>,
    /// Whether the computer waits to be told to go on.
    pub(super) is_paused: bool,
    /// On a person's turn, this is for a hint or the analysis.
    search_thread: Option<SearchThread>,
}

impl Players {
    pub(super) fn new(game: &Description) -> Self {
        let is_computer = vec![false; game.players.len()];
        Self {
            is_computer,
            level: USUAL_LEVEL,
            seed: None,
            weights: Weights::shipped(game),
            is_paused: false,
            search_thread: None,
        }
    }

    pub fn is_computer(&self, player: u8) -> bool {
        self.is_computer.get(usize::from(player)) == Some(&true)
    }

    /// Gives the computer those players for whom `seats` has true.
    pub(crate) fn seat(&mut self, seats: &[bool]) {
        self.is_computer.iter_mut().zip(seats).for_each(|(own, &given)| *own = given);
    }

    pub(crate) fn seats(&self) -> &[bool] {
        &self.is_computer
    }

    pub fn is_thinking(&self) -> bool {
        self.search_thread.is_some()
    }

    pub(super) fn interrupt(&mut self) {
        self.search_thread = None;
    }

    /// A seed promises the same moves, which a limit on time would not give.
    fn computer(&self, level: u8, allowance: Option<Duration>) -> Computer {
        let patience =
            self.seed.is_none().then(|| Duration::from_millis(100) * u32::from(level).pow(2));
        let computer = Computer::with_level(level)
            .seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        patience.into_iter().chain(allowance).min().into_iter().fold(computer, Computer::at_most)
    }
}

impl Controller {
    /// The computer adds nothing to a record that has a result.
    pub fn is_computers_turn(&self) -> bool {
        self.verdict.is_none()
            && !self.is_analysing
            && !self.is_editing()
            && self.recorded_result().is_none()
            && self.players.is_computer(self.state().turn())
    }

    /// Whether it is the computer's turn, and it waits to be told to go on.
    pub fn is_paused(&self) -> bool {
        self.is_computers_turn() && self.players.is_paused
    }

    /// Gives the players that `word` names to the computer or to people; with no word, the player
    /// to move or every computer.
    pub(super) fn assign(&mut self, word: &str, is_computer: bool) -> Result<(), String> {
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
            self.players.interrupt();
            self.players.is_paused = false;
        }
        self.players.is_computer.resize(count.into(), false);
        self.players.is_computer[players.start.into()..players.end.into()].fill(is_computer);
        Ok(())
    }

    /// Whether the only person at the board plays down it.
    pub(crate) fn faces_away(&self) -> bool {
        let mut people =
            (0..self.game().player_count()).filter(|&player| !self.players.is_computer(player));
        people.next().is_some_and(|player| self.game().facing(player) == Facing::Down)
            && people.next().is_none()
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), String> {
        self.check_turn()?;
        if self.is_analysing {
            return Err("the analysis shows the best move".into());
        }
        self.put_down();
        self.think(self.players.computer(self.players.level.max(USUAL_LEVEL), None));
        Ok(())
    }

    /// Ends a pause, or makes the computer move now.
    pub(super) fn go(&mut self) -> Result<(), String> {
        self.players.is_paused = false;
        self.players.search_thread.iter().for_each(SearchThread::hurry);
        let is_awaited = self.is_computers_turn() || self.players.is_thinking();
        is_awaited.then_some(()).ok_or_else(|| "it is not the computer's turn".into())
    }

    fn allowance(&self) -> Option<Duration> {
        self.clock.as_ref().map(|clock| clock.allowance(self.state().turn()))
    }

    fn think(&mut self, computer: Computer) {
        let computer = computer.weights(self.players.weights.clone());
        match SearchThread::start(computer, self.history.clone(), self.is_analysing) {
            Ok(search_thread) => self.players.search_thread = Some(search_thread),
            Err(error) => {
                self.notice = Some(Notice::Error(format!("the computer cannot start: {error}")));
                (self.players.is_paused, self.is_analysing) = (true, false);
            }
        }
    }

    /// Starts the computer on its turn, and tells whether it did.
    fn rouse(&mut self) -> bool {
        let is_due =
            self.is_computers_turn() && !self.players.is_paused && !self.players.is_thinking();
        if is_due {
            self.think(self.players.computer(self.players.level, self.allowance()));
        }
        is_due
    }

    /// Lets the computer move or hint if it is ready. Tells whether anything has changed.
    pub fn poll(&mut self) -> bool {
        if self.is_analysing {
            return self.analyse();
        }
        let least = self.allowance().map_or(LEAST_TIME, |allowance| allowance.min(LEAST_TIME));
        let is_ready =
            |search: &SearchThread| search.is_finished() && search.started.elapsed() >= least;
        // A diagram hides the board, so the move would not be seen.
        let is_ready =
            self.diagram.is_none() && self.players.search_thread.as_ref().is_some_and(is_ready);
        self.rouse() || is_ready && self.wait()
    }

    fn analyse(&mut self) -> bool {
        if !(self.players.is_thinking()
            || self.is_over()
            || self.is_editing()
            || self.state().stage().is_sealed())
        {
            self.think(Computer::with_level(10));
        }
        let report = self.players.search_thread.as_ref().and_then(SearchThread::report);
        report.inspect(|report| self.take_report(report)).is_some()
    }

    /// Starts the computer on its turn, and tells whether [`wait`](Self::wait) would have to.
    pub fn is_busy(&mut self) -> bool {
        self.rouse();
        self.players
            .search_thread
            .as_ref()
            .is_some_and(|search_thread| !search_thread.is_finished())
    }

    /// Waits for the computer's move or hint. False if neither is due.
    pub fn wait(&mut self) -> bool {
        self.rouse();
        let Some(chosen) = self.players.search_thread.take().and_then(SearchThread::wait) else {
            return false;
        };
        if self.is_computers_turn() {
            self.play(&chosen);
            self.players.is_paused |= self.ply().is_multiple_of(PATIENCE);
        } else {
            self.notice =
                Some(Notice::News(format!("Hint: {}", move_list::spell(self.state(), &chosen))));
            self.hint = Some(chosen);
        }
        true
    }
}
