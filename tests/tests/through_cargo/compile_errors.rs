//! Diagnostics as rustc shows them. `TRYBUILD=overwrite` rewrites the expected output.

use std::fs;

use piecewise_compiler::Code;

#[test]
fn rustc_shows_each_fault() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}

fn expected_output(case: &str) -> String {
    fs::read_to_string(format!("ui/{case}.stderr")).unwrap_or_else(|_| panic!("no case for {case}"))
}

#[test]
fn every_code_has_a_case_and_a_line_in_the_manual() {
    let manual = include_str!("../../../docs/diagnostics.md");
    for code in Code::ALL {
        assert!(expected_output(&code.to_string()).contains(&format!("[{code}]")), "{code}");
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
}

#[test]
fn the_classic_codes_have_their_fixed_paths() {
    for (path, codes) in [
        ("board.rows", &["invalid_board_rows"][..]),
        ("board.columns", &["invalid_board_columns"]),
        ("players", &["duplicate_player"]),
        ("turn_order", &["duplicate_turn_player", "unknown_turn_player", "missing_turn_player"]),
        ("pieces", &["duplicate_piece"]),
        ("pieces.Man.owners", &["unknown_piece_owner"]),
        ("pieces.Rock.action", &["missing_piece_action", "conflicting_piece_actions"]),
        ("pieces.Man.movement.distance", &["invalid_movement_distance"]),
        ("players.Black.forward", &["missing_forward_direction"]),
        ("pieces.Rock.capture", &["capture_requires_movement"]),
        ("pieces.Man.capture.distance", &["invalid_capture_distance"]),
        ("pieces.Rock.promotion", &["promotion_requires_movement"]),
        (
            "pieces.Man.promotion.target_piece_name",
            &["unknown_promotion_target", "self_promotion_target", "incompatible_promotion_owners"],
        ),
        ("setup[1].piece_name", &["unknown_setup_piece"]),
        ("setup[1].owner", &["unknown_setup_owner", "setup_owner_not_allowed"]),
        (
            "setup[1].rows",
            &["invalid_setup_row_range", "setup_rows_out_of_bounds", "overlapping_setup_rules"],
        ),
        ("win_conditions[0].target", &["ambiguous_opponent_target"]),
        ("win_conditions[1].length", &["invalid_alignment_length", "alignment_does_not_fit"]),
    ] {
        for code in codes {
            let output = expected_output(code);
            assert!(output.contains(&format!("path: {path}\n")), "{output}");
            assert_eq!(
                output.lines().filter(|line| line.starts_with("error")).count(),
                1,
                "{output}"
            );
        }
    }
}
