//! Perft and playouts against the hand-written engines in `baselines/`.

use std::hint::black_box;

use piecewise::{Game, games, perft, playouts};
use piecewise_tests::{interpret, published_count};

use crate::baseline::Baselines;
use crate::memory::allocations;
use crate::timing::{Run, compare};

piecewise::piecewise!(include "../../tests/games/cannon_chess.game");
piecewise::piecewise!(include "../../tests/games/quarrel.game");

pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const CHESS: &[&str] = &["chess", "perft", "6"];
const DRAUGHTS: &[&str] = &["draughts", "perft", "11"];
const CONNECT_FOUR: &[&str] = &["connectfour", "playouts", "1500000"];

struct Table<'a> {
    baselines: Baselines,
    filter: &'a str,
}

pub fn report(filter: &str) {
    let table = Table { baselines: Baselines::build(), filter };
    println!(
        "| Work | Piecewise, M/s | Baseline, M/s | Ratio | Allocations |\n|---|--:|--:|--:|--:|"
    );
    table.against_their_own();
    table.variants();
    table.playouts("reversi", &games::Reversi::new(), 50_000, CONNECT_FOUR);
    table.playouts("breakthrough", &games::Breakthrough::new(), 200_000, CONNECT_FOUR);
    table.playouts("gomoku", &games::Gomoku::new(), 100_000, CONNECT_FOUR);
    table.playouts("hex", &games::Hex::new(), 50_000, CONNECT_FOUR);
    table.playouts("go_9x9", &games::Go9x9::new(), 8_000, CONNECT_FOUR);
}

impl Table<'_> {
    fn against_their_own(&self) {
        let chess = games::Chess::new();
        let kiwipete = chess.with_position(KIWIPETE).expect("a FEN");
        self.published("chess", &chess, 6, CHESS);
        self.perft(
            "chess, Kiwipete,",
            &kiwipete,
            5,
            published_count("chess", KIWIPETE, 5),
            &["chess", "perft", "5", KIWIPETE],
        );
        self.perft(
            "chess, every name changed,",
            &Quarrel::new(),
            6,
            published_count("chess", "start", 6),
            CHESS,
        );
        self.playouts("chess", &chess, 8_000, &["chess", "playouts", "8000"]);
        let (connect_four, draughts) = (games::ConnectFour::new(), games::EnglishDraughts::new());
        self.published("connectfour", &connect_four, 9, &["connectfour", "perft", "9"]);
        self.playouts("connectfour", &connect_four, 4_000_000, CONNECT_FOUR);
        self.playouts(
            "tictactoe",
            &games::TicTacToe::new(),
            4_000_000,
            &["tictactoe", "playouts", "4000000"],
        );
        self.published("english_draughts", &draughts, 11, DRAUGHTS);
        self.playouts("english_draughts", &draughts, 200_000, &["draughts", "playouts", "200000"]);
        self.published("international_draughts", &games::InternationalDraughts::new(), 9, DRAUGHTS);
        self.published("brazilian_draughts", &games::BrazilianDraughts::new(), 9, DRAUGHTS);
        self.published("italian_draughts", &games::ItalianDraughts::new(), 9, DRAUGHTS);
        self.published("russian_draughts", &games::RussianDraughts::new(), 9, DRAUGHTS);
        self.published("turkish_draughts", &games::TurkishDraughts::new(), 6, DRAUGHTS);
    }

    fn variants(&self) {
        self.published("los_alamos", &games::LosAlamos::new(), 7, CHESS);
        self.published("shatranj", &games::Shatranj::new(), 6, CHESS);
        self.published("amazon_chess", &games::AmazonChess::new(), 5, CHESS);
        self.published("capablanca_chess", &games::CapablancaChess::new(), 5, CHESS);
        self.published("omega_chess", &games::OmegaChess::new(), 4, CHESS);
        self.published("nightrider_chess", &games::NightriderChess::new(), 5, CHESS);
        self.published("grasshopper_chess", &games::GrasshopperChess::new(), 5, CHESS);
        self.unpublished(
            "cannon chess",
            &CannonChess::new(),
            include_str!("../../tests/games/cannon_chess.game"),
            4,
        );
        self.unpublished(
            "different_armies",
            &games::DifferentArmies::new(),
            include_str!("../../games/different_armies.game"),
            6,
        );
        self.unpublished(
            "chess2",
            &games::Chess2::new(),
            include_str!("../../games/chess2.game"),
            5,
        );
    }

    fn published(&self, stem: &str, start: &impl Game, depth: u32, theirs: &[&str]) {
        self.perft(stem, start, depth, published_count(stem, "start", depth), theirs);
    }

    /// With no outside count, the interpreter gives one.
    fn unpublished(&self, name: &str, start: &impl Game, text: &str, depth: u32) {
        if format!("{name} perft").contains(self.filter) {
            self.perft(name, start, depth, perft(&interpret(text), depth), CHESS);
        }
    }

    /// A short count is repeated, to be long enough to time.
    fn perft(&self, name: &str, start: &impl Game, depth: u32, expected: u64, theirs: &[&str]) {
        let once = || {
            let run = Run::of(|| perft(black_box(start), depth));
            assert_eq!(run.work, expected, "{name} at depth {depth}");
            run
        };
        self.row(&format!("{name} perft {depth}"), || Run::repeated(once), theirs);
    }

    fn playouts(&self, stem: &str, start: &impl Game, games: u64, theirs: &[&str]) {
        self.row(
            &format!("{stem} playouts"),
            || Run::of(|| playouts(black_box(start), games, 1).plies),
            theirs,
        );
    }

    fn row(&self, name: &str, ours: impl Fn() -> Run, theirs: &[&str]) {
        if name.contains(self.filter) {
            let allocations = allocations(&ours);
            let [ours, theirs, ratio] =
                compare(ours, || Run::repeated(|| self.baselines.run(theirs)));
            println!(
                "| {name} | {:.1} | {:.1} | {ratio:.3}x | {allocations} |",
                ours / 1e6,
                theirs / 1e6
            );
        }
    }
}
