//! Lets the computer of an earlier release play in `piecewise match`. `run` builds it as an example
//! of that release, so it uses only what was documented there.

use std::error::Error;
use std::time::Duration;

use piecewise::{Computer, Game, Match, Notation, piecewise};

piecewise!(include "../games/amazons.game");
piecewise!(include "../games/breakthrough.game");
piecewise!(include "../games/connectfour.game");
piecewise!(include "../games/english_draughts.game");
piecewise!(include "../games/gomoku.game");
piecewise!(include "../games/reversi.game");

fn main() -> Result<(), Box<dyn Error>> {
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "amazons" => serve(&Amazons::new()),
        "breakthrough" => serve(&Breakthrough::new()),
        "connectfour" => serve(&ConnectFour::new()),
        "english_draughts" => serve(&EnglishDraughts::new()),
        "gomoku" => serve(&Gomoku::new()),
        "reversi" => serve(&Reversi::new()),
        other => Err(format!("there is no game `{other}`").into()),
    }
}

fn serve<G: Game>(start: &G) -> Result<(), Box<dyn Error>> {
    let (mut game, mut seed) = (Match::new(start.clone()), 0);
    for line in std::io::stdin().lines() {
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("uciok"),
            ["isready"] => println!("readyok"),
            ["ucinewgame"] => (game, seed) = (Match::new(start.clone()), seed + 1),
            ["position", "startpos", "moves", ref words @ ..] => {
                for text in words.iter().flat_map(|word| decisions(word)).skip(game.moves().len()) {
                    game.play(game.state().parse_move(text)?)?;
                }
            }
            ["go", "movetime", time] => {
                let computer = Computer::with_time(Duration::from_millis(time.parse()?)).seed(seed);
                let mut parts = Vec::new();
                while parts.is_empty() || game.state().phase() == Some("Shoot") {
                    let chosen = computer.choose(&game).ok_or("there is no move")?;
                    parts.push(game.state().format_move_in(Notation::Coordinates, &chosen));
                    game.play(chosen)?;
                }
                println!("bestmove {}", parts.join(",").replace(' ', "_"));
            }
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}

/// The moves of one word of UCI, as that release reads them.
fn decisions(word: &str) -> Vec<&str> {
    match word.split_once(',') {
        Some((walk, shot)) => vec![walk, &shot[shot.rfind(char::is_alphabetic).unwrap_or(0)..]],
        None if word.len() == 4 && word[..2] == word[2..] => vec!["pass"],
        None => vec![word.trim_start_matches("P@")],
    }
}
