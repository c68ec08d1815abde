//! The bundled games have the draws of their real rules.

use piecewise_compiler::{BUNDLED, Compilation};
use piecewise_quick_tests::{at, bundled, match_outcome, outcome, played};
use piecewise_runtime::Game;
use piecewise_runtime::engine::Reason;

/// Positions that each game's rule book calls drawn.
pub const DRAWN: [(&str, &str); 22] = [
    ("amazon_chess", "k7/8/8/8/8/8/8/6NK w"),
    ("berolina_chess", "k7/8/8/8/8/8/8/6BK w"),
    ("capablanca_chess", "k9/10/10/10/10/10/10/9K w"),
    ("checkers", "1k6/8/8/8/8/8/8/K7 w - - 80 60"),
    ("chess", "k7/8/8/8/8/8/8/7K w"),
    ("chess", "k7/8/8/8/8/8/8/6NK w"),
    ("chess", "k1b5/8/8/8/8/8/8/5B1K w"),
    ("chess", "k7/8/8/8/8/8/8/6RK w - - 100 90"),
    ("chess", "k7/2Q5/8/8/8/8/8/7K b"),
    ("different_armies", "k7/8/8/8/8/8/8/7K w"),
    ("different_armies", "k7/8/8/8/8/8/8/6FK w"),
    ("english_draughts", "1k6/8/8/8/8/8/8/K7 w - - 80 60"),
    ("grasshopper_chess", "k7/8/8/8/8/8/8/7K w"),
    ("international_draughts", "3K6/10/10/10/10/10/10/10/9k/k9 w - - 10 30"),
    ("international_draughts", "3K6/10/10/10/10/10/10/10/9k/k1k7 w - - 32 30"),
    ("international_draughts", "3K1K4/10/10/10/10/10/10/10/9k/k9 w - - 50 30"),
    ("los_alamos", "k5/6/6/6/6/4NK w"),
    ("mimic_chess", "k9/10/10/10/10/10/10/8NK w"),
    ("nightrider_chess", "k7/8/8/8/8/8/8/7K w"),
    ("omega_chess", "12/1k10/12/12/12/12/12/12/12/12/10K1/12 w"),
    ("shatranj", "k7/8/8/8/8/8/8/7K w"),
    ("shatranj", "k6r/8/8/8/8/8/8/1KR5 w - - 140 90"),
];

#[test]
fn drawn_positions_are_drawn() {
    for (stem, position) in DRAWN {
        assert_eq!(outcome(&at(&bundled(stem), position)), "draw", "{stem}: {position}");
    }
}

#[test]
fn their_neighbours_are_not() {
    for (stem, position) in [
        ("chess", "k1b5/8/8/8/8/8/8/6BK w"),
        ("chess", "k7/8/8/8/8/8/8/5NNK w"),
        ("chess", "k7/8/8/8/8/8/8/6RK w - - 99 90"),
        ("different_armies", "k7/8/8/8/8/8/8/6WK w armies=ColorboundClobberers,FabulousFides"),
        ("different_armies", "k7/8/8/8/8/8/8/6DK w"),
        ("international_draughts", "3K6/10/10/10/10/10/10/10/9k/k9 w - - 9 30"),
        ("international_draughts", "3K6/10/10/10/10/10/10/10/9k/k1k7 w - - 31 30"),
        ("international_draughts", "3K1K4/10/10/10/10/10/10/10/9k/k9 w - - 49 30"),
        ("king_of_the_hill", "k7/8/8/8/8/8/8/7K w"),
        ("mimic_chess", "k9/10/10/10/10/10/10/8FK w"),
        ("nightrider_chess", "k7/8/8/8/8/8/8/6NK w"),
        // A knight mates a king that stands in a wizard's corner.
        ("omega_chess", "12/1k10/12/12/12/12/12/12/12/12/9NK1/12 w"),
        ("shatranj", "k6r/8/8/8/8/8/8/1KR5 w - - 139 90"),
    ] {
        assert_eq!(outcome(&at(&bundled(stem), position)), "open", "{stem}: {position}");
    }
}

#[test]
fn draughts_is_drawn_when_a_position_stands_for_the_third_time() {
    let start = at(&bundled("english_draughts"), "B:WK32:BK1");
    let round = "1-5 32-28 5-1 28-32 ";
    assert_eq!(match_outcome(&played(&start, &format!("{round} 1-5 32-28 5-1"))), "open");
    assert_eq!(match_outcome(&played(&start, &round.repeat(2))), "draw");
}

#[test]
fn each_game_must_end_or_says_why_it_has_no_draw() {
    for (stem, text) in BUNDLED {
        let endings = Compilation::of_text(stem, text).endings();
        let has_draw = endings
            .iter()
            .any(|ending| matches!(ending, Reason::Repetition(_) | Reason::BoardFull));
        let is_scored = bundled(stem).description().facts.has_score;
        assert!(
            has_draw
                || is_scored
                || text.contains("no_moves_left: opponent -> draw")
                || text.contains("// There are no draws"),
            "{stem}"
        );
        let lines: Vec<&str> = text.lines().collect();
        for pair in lines.windows(2).filter(|pair| pair[1].contains("dead_material: none")) {
            assert!(
                pair[0].trim_start().starts_with("//"),
                "{stem} does not say why no material is dead"
            );
        }
    }
}
