//! Strings of Betza's notation that Fairy-Stockfish does not play as they are written. No import of one could be exact.

use std::collections::BTreeSet;

use piecewise_compiler::betza::{Atom, Gait};

pub fn check(atoms: &[Atom]) -> Result<(), &'static str> {
    let pairs = || {
        let later = |index| atoms[index + 1..].iter().map(move |other| (&atoms[index], other));
        (0..atoms.len()).flat_map(later).filter(|(one, other)| {
            (one.moves && other.moves || one.captures && other.captures)
                && one.is_initial == other.is_initial
        })
    };
    if atoms.iter().any(is_unknown) {
        Err("Fairy-Stockfish itself has no such lame leaper, rider or first capture")
    } else if pairs().any(|(one, other)| is_overruled(one, other)) {
        Err("Fairy-Stockfish keeps only the later of two such moves in one direction")
    } else if pairs().any(|(one, other)| are_mixed_up(one, other) || are_mixed_up(other, one)) {
        Err(
            "Fairy-Stockfish gives two ways of travelling along one line the same directions and range",
        )
    } else {
        Ok(())
    }
}

fn is_unknown(atom: &Atom) -> bool {
    let has_no_table = match atom.gait {
        Gait::Lame => !matches!(atom.leap, [2, _] | [3, 2]),
        Gait::Ride(_) => !matches!(atom.leap, [1, _] | [2, 1]),
        _ => false,
    };
    has_no_table || atom.is_initial && atom.captures && !atom.moves
}

/// Whether it can attack a piece like itself, and not be attacked by it.
pub fn is_one_sided(atom: &Atom) -> bool {
    let is_bent = atom.gait == Gait::Lame && matches!(atom.leap, [2, 1] | [3, 2]);
    atom.captures && (is_bent || atom.gait == Gait::Grasshopper)
}

/// For each step that program holds one leap, one ride and one hop.
fn is_overruled(earlier: &Atom, later: &Atom) -> bool {
    let loses_cells = match (earlier.gait, later.gait) {
        (Gait::Ride(far), Gait::Ride(Some(near))) => far.is_none_or(|far| far > near),
        (Gait::Leap, Gait::Lame)
        | (Gait::Cannon, Gait::Grasshopper | Gait::Hop)
        | (Gait::Grasshopper, Gait::Hop) => true,
        _ => false,
    };
    loses_cells && earlier.steps.iter().any(|step| later.steps.contains(step))
}

/// That program finds every cell that a piece's riders and hoppers reach, and only then cuts them to its directions.
fn are_mixed_up(one: &Atom, other: &Atom) -> bool {
    let line = |atom: &Atom| match atom.leap {
        [_, 0] => [1, 0],
        [long, short] if long == short => [1, 1],
        leap => leap,
    };
    let headings = |atom: &Atom| -> BTreeSet<_> {
        let on_axis = |step: &&[i8; 2]| {
            [one, other].iter().all(|it| {
                line(it) != [1, 0] || it.steps.iter().any(|own| (own[0] == 0) == (step[0] == 0))
            })
        };
        atom.steps.iter().filter(on_axis).map(|step| step.map(i8::signum)).collect()
    };
    let is_limited = |atom: &Atom| matches!(atom.gait, Gait::Ride(Some(_)) | Gait::Hop);
    let differ = match (one.gait, other.gait) {
        (Gait::Lame, Gait::Ride(_)) if line(one) == [2, 1] => one.steps != other.steps,
        (Gait::Ride(_) | Gait::Lame | Gait::Grasshopper, Gait::Cannon | Gait::Hop)
        | (Gait::Ride(_) | Gait::Lame, Gait::Grasshopper) => {
            headings(one) != headings(other)
                || !headings(one).is_empty() && (is_limited(one) || is_limited(other))
        }
        _ => false,
    };
    differ && line(one) == line(other)
}
