//! Small games with one part left open, and the check that tables of them go through.

use crate::reported;

pub fn variant(parent: &str, text: &str) -> String {
    format!("game G extends \"{parent}.game\" {{ {text} }}")
}

pub fn chess(text: &str) -> String {
    variant("chess", text)
}

pub fn knight(keys: &str) -> String {
    chess(&format!("piece Knight is Knight {{ {keys} }}"))
}

/// Chess with no `dead_material`, which most rules about winning would rule out.
pub fn ending(lines: &str) -> String {
    chess(&format!("win_condition {{ dead_material: none {lines} }}"))
}

/// Checkers with a counter that grows, and something after its move.
pub fn turn(rest: &str) -> String {
    let main = "phase Main { play: own piece } do: add 1 to own coins";
    variant("checkers", &format!("counters {{ coins: 0 of 0..4 }} turn {{ {main} {rest} }}"))
}

/// A game on 4x4 for two who have no direction.
pub fn small(text: &str) -> String {
    format!("game G {{ board {{ size: 4x4 }} players {{ player A player B }} {text} }}")
}

/// The same, with stones that are placed, and endings for them.
pub fn stones(keys: &str, endings: &str) -> String {
    small(&format!(
        "piece S {{ place: {keys} }} win_condition {{ {endings} no_moves_left: opponent -> draw }}"
    ))
}

/// The same, with one moving piece each.
pub fn movers(pieces: &str, endings: &str) -> String {
    let setup = "setup { position: \"m3/4/4/M3\" }";
    small(&format!("{pieces} {setup} win_condition {{ {endings} repetition: 3 -> draw }}"))
}

pub fn mover(keys: &str) -> String {
    movers(&format!("piece M {{ {keys} }}"), "no_moves_left: opponent -> win")
}

/// Each game draws those diagnostics, with `; ` between, or with `""` none.
pub fn assert_reports(table: &[(String, &str)]) {
    let wrong = table.iter().filter(|(text, wanted)| reported(text).join("; ") != *wanted);
    let wrong: Vec<String> = wrong
        .map(|(text, wanted)| format!("{text}\n  wanted {wanted}\n  found {:?}", reported(text)))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
