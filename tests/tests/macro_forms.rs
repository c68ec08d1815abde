//! The macro's forms, and the names that it must cope with. Clippy's pedantic lints run over this.

#![forbid(unsafe_code)]
#![deny(warnings, unused, nonstandard_style)]

use std::collections::HashSet;

use piecewise::{Cell, Game, Outcome, perft, piecewise};
use piecewise_compiler::Compilation;

piecewise!(include "../../games/tictactoe.game");
piecewise!(< include "../../games/checkers.game" >);

#[test]
fn the_library_works_as_designed() -> Result<(), Box<dyn std::error::Error>> {
    let start = TicTacToe::new();
    let centre: tic_tac_toe::Move = start.parse_move("1 1")?;
    let next = start.play(centre)?;
    assert_eq!(next.to_move(), tic_tac_toe::Player::O);
    assert_eq!((start.legal_moves().len(), next.legal_moves().len()), (9, 8));
    assert!(!matches!(next.outcome(), Some(Outcome::Win(_) | Outcome::Draw)));
    assert_eq!(
        next.piece_at(Cell::new(1, 1)),
        Some((tic_tac_toe::Player::X, tic_tac_toe::Piece::Mark))
    );
    assert_eq!(next.position().parse::<tic_tac_toe::TicTacToe>()?, next);
    assert_eq!(format!("{next:?}"), "TicTacToe(\"3/1M1/3 b\")");
    assert_eq!(perft(&Checkers::default(), 1), 7);
    Ok(())
}

impl Checkers {
    fn jumpers(self) -> usize {
        self.legal_moves()
            .iter()
            .filter(|chosen| !self.move_details(chosen).removed().is_empty())
            .count()
    }
}

#[test]
fn a_user_may_give_a_state_methods_of_any_name() {
    assert_eq!("W:W22:B18".parse::<Checkers>().unwrap().jumpers(), 1);
}

#[test]
fn states_are_values() {
    const START: TicTacToe = TicTacToe::new();
    let (mut seen, mut waiting) = (HashSet::from([START]), vec![START]);
    while let Some(state) = waiting.pop() {
        let children = state.legal_moves().into_iter().map(|chosen| state.play_unchecked(&chosen));
        waiting.extend(children.filter(|&child| seen.insert(child)));
    }
    assert_eq!(seen.len(), 5478);
}

#[test]
fn the_output_is_the_same_every_time() {
    for (stem, text) in piecewise_compiler::BUNDLED {
        let emit =
            || Compilation::of_text(stem, text).emit(&"::piecewise".parse().unwrap()).to_string();
        assert_eq!(emit(), emit());
    }
}

mod awkward_names {
    use piecewise::{Game, piecewise};

    macro_rules! games {
        ($($name:tt => $game:ident in $module:ident,)*) => {
            $(piecewise! {
                /// A "quoted" {doc} with a diagram:
                ///
                ///     x . o
                game $name {
                    board { size: 2x2 }
                    players { player Self  player Self_  player type  player Étoile  player None  player self }
                    piece Option { place: any_empty_cell }
                    piece crate { place: any_empty_cell }
                    piece 将 { place: any_empty_cell }
                    piece usize { place: any_empty_cell  symbol: "\"}" }
                    win_condition { board_full: no_winner -> draw }
                }
            })*

            #[test]
            fn become_identifiers() {
                $(
                    let start = $game::new();
                    assert_eq!(start.description().name(), stringify!($name));
                    assert_eq!(start.to_move(), $module::Player::Self__);
                    let players = [$module::Player::Self_, $module::Player::r#type, $module::Player::Étoile, $module::Player::self_];
                    assert_eq!(players.map(|player| player.to_string()), ["Self_", "type", "Étoile", "self"]);
                    assert_eq!([$module::Piece::Option, $module::Piece::crate_, $module::Piece::将].map(usize::from), [0, 1, 2]);
                    let next = start.play(start.parse_move("0 0 将").unwrap()).unwrap();
                    let next = next.play(next.parse_move("0 1 usize").unwrap()).unwrap();
                    assert_eq!(next.position(), "A(usize:Self_)/2 3");
                    assert_eq!(next.position().parse::<$game>(), Ok(next));
                )*
            }
        };
    }

    games! {
        Self => Self_ in self_,
        type => r#type in type_,
        Match => Match in r#match,
        Option => Option in option,
        Result => Result in result,
        Move => Move in r#move,
        Player => Player in player,
        State => State in state,
        Std => Std in std_,
        Piecewise => Piecewise in piecewise_,
        Chess2 => Chess2 in chess2,
        ÉtoileFilante => ÉtoileFilante in étoile_filante,
        Proptest => Proptest in proptest,
        _1 => _1 in _1_,
    }
}
