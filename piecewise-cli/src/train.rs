//! `piecewise train`: learns weights by self-play, and measures what they gain.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use clap::Args;
use piecewise::{Game, Weights, within_limits};
use piecewise_app::{self as app, AnyGame, fail};
use piecewise_computer::learning::Trainer;
use piecewise_computer::{Memory, Method};
use piecewise_runtime::engine::Mixer;
use piecewise_runtime::notation::printable;
use rayon::ThreadPool;

use crate::contest::{Contest, Score, Side};
use crate::interruption::Interruption;
use crate::progress::Progress;
use crate::threads::Threads;

const TICK: Duration = Duration::from_millis(50);
/// The time for a move when the gain is measured against alpha-beta, and against Monte Carlo search.
const MOVE_TIME: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(6)];

#[derive(Args)]
#[group(skip)]
pub struct Train {
    /// How long to go on, the measuring included; it may be a fraction
    #[arg(long, value_name = "N", default_value = "3", value_parser = minutes)]
    minutes: Duration,
    /// The file of weights. If it is there already, training goes on from it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Play other games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.parse::<f64>().ok().filter(|minutes| *minutes > 0.0 && *minutes <= 1e6);
    minutes
        .map(|it| Duration::from_secs_f64(60.0 * it))
        .ok_or("give a number above 0, such as 3 or 0.5")
}

struct Run<'a> {
    settings: &'a Train,
    start: &'a AnyGame,
    pool: ThreadPool,
    interruption: &'a Interruption,
    progress: Progress,
    began: Instant,
    /// What the file holds.
    saved: Option<String>,
}

impl Train {
    pub fn run(&self, start: &AnyGame) -> ExitCode {
        let interruption = Interruption::watch();
        match self.train(start, &interruption) {
            Ok(lines)
                if crate::print(lines.iter().map(|line| printable(line))) == ExitCode::SUCCESS =>
            {
                interruption.status()
            }
            Ok(_) => ExitCode::FAILURE,
            Err(fault) => fail(fault),
        }
    }

    fn train(&self, start: &AnyGame, interruption: &Interruption) -> Result<Vec<String>, String> {
        let (game, began) = (start.description(), Instant::now());
        if start.outcome().is_some() {
            return Err(format!(
                "{} is over at its start, so there is nothing to learn",
                game.name()
            ));
        }
        let is_there =
            std::fs::metadata(&self.out).is_ok_and(|file| file.len() > 0 || !file.is_file());
        let earlier = is_there.then(|| Weights::open(game, &self.out)).transpose();
        let earlier = earlier
            .map_err(|why| format!("{why}; to begin afresh, remove the file or name another"))?;
        let mut trainer = Trainer::new(game, earlier.as_ref());
        let (pool, progress) =
            (self.threads.pool()?, Progress::new(self.minutes.as_millis() as u64));
        let saved = is_there.then(|| std::fs::read_to_string(&self.out).ok()).flatten();
        let mut run = Run { settings: self, start, pool, interruption, progress, began, saved };
        run.save(&trainer.weights(None))?;

        let measuring =
            (self.minutes / 8).min(Duration::from_secs(40)) * u32::from(game.facts.teams > 1);
        run.learn(&mut trainer, self.minutes.saturating_sub(measuring))?;
        let (usual, judging) = (Method::for_rules(game), trainer.weights(Some(Method::AlphaBeta)));
        let time = MOVE_TIME[usual as usize];
        let score = (!measuring.is_zero()).then(|| run.measure(&judging, time)).transpose()?;
        let score = score.filter(|score| score.count() > 0 && !interruption.has_come());
        // Where the rules give no evaluation, the learned one must show that it beats random games.
        let method =
            score.as_ref().map(|score| if score.share() > 0.5 { Method::AlphaBeta } else { usual });
        let weights = trainer.weights(method);
        run.save(&weights)?;

        let (before, file) = (earlier.map_or(0, |it| it.games()), self.out.display());
        let in_all =
            if before > 0 { format!(", {} in all", weights.games()) } else { String::new() };
        let mut lines = vec![format!(
            "Learned from {} games{in_all}, and wrote {file}.",
            weights.games() - before
        )];
        lines.push(match score {
            Some(score) => format!("Against the untrained computer, at {time:?} a move: {score}."),
            None if interruption.has_come() => {
                "It was interrupted. The same command goes on from there.".into()
            }
            None => "The gain was not measured; `piecewise match` can do that.".into(),
        });
        if weights.method() == Method::MonteCarlo {
            lines.push(
                "With this file the computer still judges by random games, as it does untrained."
                    .into(),
            );
        }
        Ok(lines)
    }
}

impl Run<'_> {
    fn save(&mut self, weights: &Weights) -> Result<(), String> {
        let (path, text) = (&self.settings.out, weights.to_string());
        app::save(path, &text, self.saved.as_deref())
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        self.saved = Some(text);
        Ok(())
    }

    fn is_past(&self, time: Duration) -> bool {
        self.interruption.has_come() || self.began.elapsed() >= time
    }

    /// Every thread plays by the latest weights, while this one fits the next and saves them.
    fn learn(&mut self, trainer: &mut Trainer, time: Duration) -> Result<(), String> {
        let (latest, (sender, games)) = (Mutex::new(Some(trainer.weights(None))), mpsc::channel());
        let (start, seed, end) =
            (self.start, (self.settings.seed, trainer.weights(None).games()), time * 49 / 50);
        let pool = self.settings.threads.pool()?;
        let publish = |weights| {
            if let Ok(mut latest) = latest.lock() {
                *latest = weights;
            }
        };
        let is_over = AtomicBool::new(false);
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| {
                let (mut memory, is_over) =
                    (Memory::new(1 << 20), || is_over.load(Ordering::Relaxed));
                for number in 0_u64.. {
                    let Some(weights) = latest.lock().ok().and_then(|latest| latest.clone()) else {
                        break;
                    };
                    let seed = Mixer::of(&(seed, thread.index(), number));
                    // A game that comes past the limit on moves is left out.
                    let samples =
                        within_limits(|| start.practise(&weights, seed, &mut memory, &is_over));
                    samples.into_iter().flatten().for_each(|samples| _ = sender.send(samples));
                }
            });
            let (mut due, mut result) = ((time / 20).min(Duration::from_secs(2)), Ok(()));
            while result.is_ok() && !self.is_past(end) {
                games.recv_timeout(TICK).into_iter().for_each(|samples| trainer.add(samples));
                if self.is_past(due) {
                    trainer.fit(trainer.positions().min(200_000) * 3);
                    publish(Some(trainer.weights(None)));
                    result = self.save(&trainer.weights(None));
                    due = self.began.elapsed()
                        + (self.began.elapsed() / 4)
                            .clamp(due.min(Duration::from_secs(2)), Duration::from_secs(30));
                }
                self.progress.note(format_args!("{} games", trainer.games()));
                self.progress.reach(self.began.elapsed().as_millis() as u64);
            }
            publish(None);
            is_over.store(true, Ordering::Relaxed);
            result
        })?;
        games.try_iter().for_each(|samples| trainer.add(samples));
        trainer.fit(trainer.positions() * if self.interruption.has_come() { 1 } else { 10 });
        self.save(&trainer.weights(None))
    }

    fn measure(&self, weights: &Weights, time: Duration) -> Result<Score, String> {
        let sides = [Some(weights.clone()), None].map(|weights| Side::with(weights, time));
        let contest = Contest {
            starts: std::slice::from_ref(self.start),
            plies: 4,
            sides: sides.each_ref(),
            pairs: u64::MAX,
            seed: self.settings.seed,
        };
        contest.run(&self.pool, &|| self.is_past(self.settings.minutes), &|score| {
            self.progress.note(format_args!("against untrained, {score}"));
            self.progress.reach(self.began.elapsed().as_millis() as u64);
        })
    }
}
