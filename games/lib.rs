//! The text of the bundled games.
//!
//! The compiler needs it for `extends`, and a published crate holds only what is in its own folder.
//! So this folder is a crate, which spares the repository both copies and symbolic links.

#![no_std]

/// The file stem and the text of each bundled game, in alphabetical order.
pub const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// The text of each file in `weights`.
pub const WEIGHTS: &[&str] = include!(concat!(env!("OUT_DIR"), "/weights.rs"));

/// How the selector groups them, with the best known of each family first.
#[rustfmt::skip]
pub const FAMILIES: &[(&str, &[&str])] = &[
    ("Chess with a twist", &[
        "chess", "chess960", "crazyhouse", "antichess", "atomic", "king_of_the_hill", "three_check",
        "horde", "racing_kings", "duck_chess", "chess2", "anti_king_chess", "maharajah",
    ]),
    ("Draughts", &[
        "checkers", "english_draughts", "international_draughts", "russian_draughts",
        "brazilian_draughts", "italian_draughts", "turkish_draughts",
    ]),
    ("In a row", &[
        "tictactoe", "connectfour", "gomoku", "connect6", "pentago", "ultimate_tictactoe",
        "nine_mens_morris",
    ]),
    ("Territory and connection", &[
        "go", "go_9x9", "othello", "reversi", "hex", "ataxx", "amazons", "lines_of_action",
    ]),
    ("Asian chess", &["shogi", "minishogi", "xiangqi", "janggi", "makruk", "shatranj"]),
    ("Races and hunts", &["brandubh", "breakthrough", "clobber"]),
    ("Chess with other pieces", &[
        "capablanca_chess", "seirawan", "amazon_chess", "berolina_chess", "grasshopper_chess",
        "nightrider_chess", "different_armies", "mimic_chess",
    ]),
    ("Chess on other boards", &[
        "los_alamos", "glinski_chess", "cylinder_chess", "omega_chess", "omega_advanced",
        "four_player_chess", "four_player_teams",
    ]),
];
