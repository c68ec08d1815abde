//! Times perft of games with unusual rules against cozy-chess on plain chess.
//!
//! `VARIANTS=first..last` chooses other machine-made variants, and an argument keeps the rows that hold it.

#![allow(deprecated, reason = "machine-made rules draw warnings")]

#[path = "ratios/back_ends.rs"]
mod back_ends;
#[path = "ratios/baseline.rs"]
mod baseline;
#[path = "ratios/timing.rs"]
mod timing;

use std::hint::black_box;

use piecewise::{Game, games, perft};
use piecewise_runtime::native::Native;
use piecewise_tests::{bundled_text, interpret, load};

use baseline::Baselines;
use timing::{Run, compare};

piecewise::piecewise!(include "../games/xiangqi.game");

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const ARMIES: [&str; 6] = ["Classic", "Nemesis", "Empowered", "Reaper", "TwoKings", "Animals"];

struct Table {
    baselines: Baselines,
    filter: String,
}

fn main() {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let table = Table { baselines: Baselines::build(), filter: filter.unwrap_or_default() };
    println!(
        "| Game | From the start, M/s | Ratio | From a middle game, M/s | Ratio | There, the machine: perft | Playouts |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    macro_rules! variant {
        ($game:ident, $path:tt) => {{
            piecewise::piecewise!(include $path);
            let text = include_str!($path);
            let name = text.lines().next().unwrap_or_default().trim_start_matches("/// ");
            let middle = $game::new().with_position(KIWIPETE).unwrap_or_else(|_| played($game::new()));
            table.row(name, [$game::new(), middle], text);
        }};
    }
    include!(concat!(env!("OUT_DIR"), "/variants.rs"));
    table.played("xiangqi", Xiangqi::new(), include_str!("../games/xiangqi.game"));
    table.played(
        "four_player_chess",
        games::FourPlayerChess::new(),
        bundled_text("four_player_chess"),
    );
    table.played("brandubh", games::Brandubh::new(), bundled_text("brandubh"));
    table.played("anti_king_chess", games::AntiKingChess::new(), bundled_text("anti_king_chess"));
    table.played("mimic_chess", games::MimicChess::new(), bundled_text("mimic_chess"));
    for army in ARMIES {
        let choose =
            |state: games::Chess2| state.play_unchecked(&state.parse_move(army).expect("an army"));
        table.played(
            &format!("chess2, {army}"),
            choose(choose(games::Chess2::new())),
            bundled_text("chess2"),
        );
    }
}

/// The state after two dozen moves that are picked by a fixed rule, and take nothing.
fn played<G: Game>(start: G) -> G {
    (1..=24).fold(start, |state, ply| {
        let mut moves = state.legal_moves().to_vec();
        moves.retain(|chosen| {
            let next = state.play_unchecked(chosen);
            state.victims(chosen).is_empty() && !next.in_check() && next.outcome().is_none()
        });
        moves.sort_by_key(|chosen| state.move_details(chosen));
        state.play_unchecked(&moves[ply * 7919 % moves.len()])
    })
}

impl Table {
    fn played<G: Game + Native>(&self, name: &str, start: G, text: &str) {
        self.row(name, [start, played(start)], text);
    }

    /// The start is set against the start of chess, and a middle game against Kiwipete.
    fn row<G: Game + Native>(&self, name: &str, states: [G; 2], text: &str) {
        if !name.contains(&self.filter) {
            return;
        }
        print!("| {name} |");
        let oracle = interpret(text);
        let theirs: [&[&str]; 2] = [&["chess", "perft", "5"], &["chess", "perft", "4", KIWIPETE]];
        for (state, theirs) in states.iter().zip(theirs) {
            let same = oracle.with_position(&state.position()).expect("a position of the game");
            assert_eq!(perft(state, 2), perft(&same, 2), "{name}: {}", state.position());
            let depth = (3..7).find(|&depth| perft(state, depth) > 1_000_000).unwrap_or(7);
            let [rate, _, ratio] = compare(
                || Run::repeated(|| Run::of(|| perft(black_box(state), depth))),
                || self.baselines.run(theirs),
            );
            print!(" {:.0} | {ratio:.2}x |", rate / 1e6);
        }
        let loaded =
            load(text).with_position(&states[1].position()).expect("a position of the game");
        let [perft, playouts] = [back_ends::perft_rates, back_ends::playout_rates]
            .map(|rates| rates(&loaded, &states[1])[2]);
        println!(" {perft:.2}x | {playouts:.2}x |");
    }
}
