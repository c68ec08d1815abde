//! A game is still known by the fingerprint that an earlier release gave it.

use std::fs;
use std::path::Path;

use piecewise_compiler::Compilation;
use piecewise_quick_tests::{bundled_text, interpret};
use piecewise_runtime::Game;

/// A parent, the body of a variant, and the `Rules` tag that release 0.1.0 saved for it.
const VARIANTS: [(&str, &str, u64); 12] = [
    ("checkers", "", 0x4f5d_055f_2081_e2b6),
    ("checkers", "board { size: 10x10 }", 0xdcf7_fe6e_bd9b_78d2),
    ("checkers", "win_condition { repetition: 2 -> lose }", 0xda6f_f103_26eb_0412),
    ("english_draughts", "rules { capture: longest }", 0x4260_b411_fb8f_28b6),
    ("international_draughts", "win_condition { no_progress: 30 -> draw }", 0xc831_62d1_8a67_d686),
    ("international_draughts", "rules { victims: vanish }", 0xdd02_86f2_dfdb_288e),
    ("shatranj", "piece Knight is Camel", 0x59a5_fa6d_05f4_acb4),
    ("different_armies", "", 0x54f9_f29d_de4b_13d7),
    ("mimic_chess", "piece King is King { castle: none }", 0xfdfc_29f6_fdb7_3d1e),
    ("omega_chess", "", 0x8046_9e3f_b035_047f),
    ("omega_advanced", "", 0x15e2_6136_91d6_7519),
    ("chess", "piece Knight is Camel", 0xdcd1_8c92_1d17_49f3),
];

#[test]
fn a_variant_has_its_own_old_fingerprint_and_no_other() {
    for (parent, body, fingerprint) in VARIANTS {
        let start = interpret(&format!("game V extends \"{parent}.game\" {{ {body} }}"));
        let known = VARIANTS
            .iter()
            .map(|row| row.2)
            .filter(|&other| start.description().has_fingerprint(other));
        assert_eq!(known.collect::<Vec<_>>(), [fingerprint], "{parent}: {body}");
    }
}

#[test]
fn so_has_one_that_extends_a_copy_of_a_bundled_game() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released");
    fs::create_dir_all(&folder).unwrap();
    let is_known = |parent: &str| {
        fs::write(folder.join("copy.game"), parent).unwrap();
        let heir = Compilation::of_text_at(
            "",
            "game V extends \"copy.game\" { }",
            Some(&folder.join("v.game")),
        );
        heir.interpret().unwrap().description().has_fingerprint(VARIANTS[0].2)
    };
    assert!(is_known(&bundled_text("checkers").replace('\n', "\r\n")));
    assert!(!is_known(&bundled_text("checkers").replace("40", "30")));
}

#[test]
fn allowing_a_warning_leaves_the_fingerprint_alone() {
    let start = interpret(
        "game V extends \"chess.game\" { piece Knight is Camel rules { allow: never_fires } }",
    );
    assert_eq!(start.description().facts.fingerprint, VARIANTS[11].2);
}
