//! `piecewise match`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, value_parser};
use piecewise::Game;
use piecewise_app::{AnyGame, fail};
use piecewise_runtime::notation::printable;
use piecewise_runtime::text::Text;
use serde_json::json;

use super::{Contest, LONGEST, Score, Side};
use crate::check::Format;
use crate::interruption::Interruption;
use crate::progress::Progress;
use crate::threads::Threads;

#[derive(Args)]
#[group(skip)]
#[command(after_help = "\
A side is `untrained`, or settings with commas between:
  time-ms=N, nodes=N, depth=N   its limit for a move
  clock=10+0.1                  or its seconds for a game, and its increment
  level=N, weights=FILE, weights=shipped, threads=N, search=alpha-beta, search=monte-carlo
  engine=COMMAND                another program, which speaks UCI
  option.NAME=VALUE             an option of that program

  piecewise match chess weights=shipped untrained
  piecewise match xiangqi time-ms=100 engine=fairy-stockfish,time-ms=25")]
pub struct MatchCommand {
    /// The side whose score is given
    #[arg(default_value = "untrained")]
    first: Side,
    /// Its opponent
    #[arg(default_value = "untrained")]
    second: Side,
    /// How many games to play; an odd number gets one more
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=100_000_000))]
    games: u64,
    /// The milliseconds for a move, for a side that has no limit of its own
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..=86_400_000))]
    time_ms: u64,
    /// How many random moves each opening has [default: 4, or 0 with --openings]
    #[arg(long, value_name = "N")]
    plies: Option<u8>,
    /// Start from the positions in this file, one a line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl MatchCommand {
    pub fn run(&self, start: &AnyGame) -> ExitCode {
        let interruption = Interruption::watch();
        match self.play(start, &interruption) {
            // Ctrl-C ends other engines too.
            Err(_) if interruption.has_come() => interruption.status(),
            Err(fault) => fail(fault),
            Ok(score) => {
                let printed = match self.format {
                    Format::Human => {
                        crate::print(self.text(start, &score).iter().map(|line| printable(line)))
                    }
                    Format::Json => crate::print([format!("{:#}", self.json(start, &score))]),
                };
                if interruption.has_come() { interruption.status() } else { printed }
            }
        }
    }

    fn play(&self, start: &AnyGame, interruption: &Interruption) -> Result<Score, String> {
        let (game, time) = (start.description(), Duration::from_millis(self.time_ms));
        if game.facts.teams < 2 {
            return Err(format!("{} has only one side, so there can be no match", game.name()));
        }
        let sides = [self.first.ready(game, time)?, self.second.ready(game, time)?];
        let starts = self
            .openings
            .as_ref()
            .map_or_else(|| Ok(vec![start.clone()]), |path| openings(start, path))?;
        let plies = self.plies.map_or(if self.openings.is_some() { 0 } else { 4 }, usize::from);
        let contest = Contest {
            starts: &starts,
            plies,
            sides: sides.each_ref(),
            pairs: self.games.div_ceil(2),
            seed: self.seed,
        };
        let (pool, progress) = (
            self.threads.pool_for(sides[0].threads.max(sides[1].threads))?,
            Progress::new(contest.pairs),
        );
        contest.run(&pool, &|| interruption.has_come(), &|score| {
            progress.note(score.to_string());
            progress.add(1);
        })
    }

    fn text(&self, start: &AnyGame, score: &Score) -> Vec<String> {
        let elo = |share| Score::elo(share).map_or("no limit".into(), |elo| format!("{elo:+.0}"));
        let [least, most] = score.interval().map(elo);
        let mut lines = vec![
            format!(
                "{}: {} against {}, {} games",
                start.description().name(),
                self.first,
                self.second,
                score.count()
            ),
            format!("Score  {score}"),
            format!("Elo    {} ({least} to {most})", elo(score.share())),
        ];
        for (side, forfeits) in ["first", "second"].iter().zip(&score.forfeits) {
            lines.extend(forfeits.first().map(|why| {
                format!("The {side} side forfeited {}. In one, {why}.", forfeits.len())
            }));
        }
        lines
            .extend((score.unfinished > 0).then(|| {
                format!("{} were called a draw after {LONGEST} moves.", score.unfinished)
            }));
        lines
    }

    fn json(&self, start: &AnyGame, score: &Score) -> serde_json::Value {
        let [lost, drawn, won] = score.games;
        json!({
            "game": start.description().name(), "first": self.first.to_string(), "second": self.second.to_string(),
            "games": score.count(), "won": won, "drawn": drawn, "lost": lost, "pairs": score.pairs,
            "score": score.share(), "interval": score.interval(), "elo": Score::elo(score.share()),
            "forfeits": score.forfeits, "unfinished": score.unfinished,
        })
    }
}

fn openings(start: &AnyGame, path: &Path) -> Result<Vec<AnyGame>, String> {
    let text: io::Result<String> = File::open(path).and_then(|file| Text::new(file).collect());
    let text = text.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'));
    let read = |(number, line): (usize, &str)| {
        let state = start.with_position(line).map_err(|why| why.to_string());
        let state = state.and_then(|state| {
            state.outcome().map_or(Ok(state), |_| Err("the game is over there".into()))
        });
        state.map_err(|why| format!("{}:{number}: {why}", path.display()))
    };
    let starts: Vec<AnyGame> = lines.map(read).collect::<Result<_, _>>()?;
    if starts.is_empty() {
        Err(format!("{} holds no position", path.display()))
    } else {
        Ok(starts)
    }
}
