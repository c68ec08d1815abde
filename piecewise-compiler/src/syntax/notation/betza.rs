//! Betza's notation, as Fairy-Stockfish reads it. It is turned into Parlett's, so nothing later knows of it.

use piecewise_runtime::notation::quoted;

/// A step ahead and to the right, as a piece's owner sees it.
pub type Step = [i8; 2];

/// One atom with its modifiers, such as `fmW`. `K` and `Q` are two of these.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(clippy::struct_excessive_bools, reason = "each is one letter of the notation")]
pub struct Atom {
    /// The longer side of its leap, and the shorter.
    pub leap: [i8; 2],
    /// Those of the leap's directions that it has, in order.
    pub steps: Vec<Step>,
    /// How it gets there.
    pub gait: Gait,
    /// Whether it may end on an empty cell.
    pub moves: bool,
    /// Whether it may take an enemy.
    pub captures: bool,
    /// `e`
    pub takes_en_passant: bool,
    /// `i`
    pub is_initial: bool,
}

/// How an atom travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    /// Over anything.
    Leap,
    /// `n`: straight and then diagonally, over empty cells.
    Lame,
    /// Again and again, up to so many times.
    Ride(Option<u8>),
    /// `p`: over one piece, to any cell behind it.
    Cannon,
    /// `g`: to the cell just behind it.
    Grasshopper,
    /// `p` with a range of 2: over a neighbour.
    Hop,
}

/// The leaps of a letter, and whether it rides them.
fn leaps(letter: char) -> Option<(&'static [[i8; 2]], bool)> {
    let leaps: &[[i8; 2]] = match letter {
        'W' | 'R' => &[[1, 0]],
        'F' | 'B' => &[[1, 1]],
        'K' | 'Q' => &[[1, 0], [1, 1]],
        'D' => &[[2, 0]],
        'N' => &[[2, 1]],
        'A' => &[[2, 2]],
        'H' => &[[3, 0]],
        'C' | 'L' => &[[3, 1]],
        'Z' | 'J' => &[[3, 2]],
        'G' => &[[3, 3]],
        _ => return None,
    };
    Some((leaps, "RBQ".contains(letter)))
}

/// The atoms of `text`.
///
/// # Errors
///
/// Fails, and says why, on a letter that means nothing or modifiers that do not go together.
pub fn parse(text: &str) -> Result<Vec<Atom>, String> {
    let (mut atoms, mut modifiers) = (Vec::new(), String::new());
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace()).peekable();
    while let Some(letter) = letters.next() {
        let Some((leaps, rides)) = leaps(letter) else {
            if !"mcepgnifbvrlsh".contains(letter) {
                return Err(format!(
                    "{} means nothing in Betza's notation",
                    quoted(&letter.to_string())
                ));
            }
            modifiers.push(letter);
            continue;
        };
        let suffix = letters.next_if(|&next| next == letter || next.is_ascii_digit());
        let range = suffix.and_then(|it| it.to_digit(10)).filter(|&it| it > 0).map(|it| it as u8);
        let written = quoted(&format!("{modifiers}{letter}{}", String::from_iter(suffix)));
        let has = |modifier| modifiers.contains(modifier);
        let (rides, is_line) = (rides || suffix.is_some(), leaps[0][0] == 1);
        let gait = match (has('n'), has('p'), has('g'), rides, range) {
            (false, false, false, false, _) | (false, false, false, _, Some(1)) => Gait::Leap,
            (true, false, false, false, _) => {
                if is_line {
                    Gait::Leap
                } else {
                    Gait::Lame
                }
            }
            (false, false, false, true, _) if is_line || range.is_none() => Gait::Ride(range),
            (false, true, false, true, None) if is_line => Gait::Cannon,
            (false, true, false, true, Some(2)) if is_line => Gait::Hop,
            (false, false, true, true, None) if is_line => Gait::Grasshopper,
            _ => {
                return Err(format!(
                    "{written} cannot be read: only `R`, `B` and `Q` take a range, `p` or `g`; a hop's only range is 2; and only a leap can be lame"
                ));
            }
        };
        for &leap in leaps {
            let steps = directions(&modifiers, leap, leaps.len() == 1 && leap[1] == 0);
            let (moves, captures) = (has('m') || !has('c'), has('c') || !has('m'));
            atoms.push(Atom {
                leap,
                steps,
                gait,
                moves,
                captures,
                takes_en_passant: has('e'),
                is_initial: has('i'),
            });
        }
        if atoms.iter().rev().take(leaps.len()).all(|atom| atom.steps.is_empty()) {
            return Err(format!("{written} has no direction left"));
        }
        modifiers.clear();
    }
    atoms.retain(|atom| !atom.steps.is_empty());
    if modifiers.is_empty() {
        Ok(atoms)
    } else {
        Err(format!("{} needs a capital letter after it", quoted(&modifiers)))
    }
}

/// The eight ways to make a leap: each with its letters, and whether its longer side lies along the file.
fn ways([long, short]: [i8; 2]) -> impl Iterator<Item = (Step, char, char, bool)> {
    let corners =
        [(1, 'f'), (-1, 'b')].into_iter().flat_map(|up| [(up, (1, 'r')), (up, (-1, 'l'))]);
    corners.flat_map(move |((up, vertical), (right, side))| {
        [
            ([up * long, right * short], vertical, side, true),
            ([up * short, right * long], vertical, side, false),
        ]
    })
}

/// Direction letters go in pairs where they can, unless each `stands_alone`.
fn directions(modifiers: &str, leap: [i8; 2], stands_alone: bool) -> Vec<Step> {
    let (is_vertical, is_sideways) = (|it| "fbvh".contains(it), |it| "rlsh".contains(it));
    let (mut letters, mut pairs) = (modifiers.chars().peekable(), Vec::new());
    while let Some(first) = letters.next() {
        if is_vertical(first) || is_sideways(first) {
            let joins = |&it: &char| {
                it == first
                    || is_vertical(first) && is_sideways(it)
                    || is_sideways(first) && is_vertical(it)
            };
            let second = letters.next_if(joins).unwrap_or(first);
            pairs.extend(if stands_alone {
                vec![(first, first), (second, second)]
            } else {
                vec![(first, second)]
            });
        }
    }
    let is_chosen = |&(_, vertical, side, is_narrow): &(Step, char, char, bool)| {
        let (main, either, other) =
            if is_narrow { (vertical, 'v', side) } else { (side, 's', vertical) };
        let turns_right = (vertical == 'f') == (side == 'r');
        let chooses = |&(first, second): &(char, char)| match (first, second) {
            ('h', 'r' | 'l') => (second == 'r') == (turns_right == is_narrow),
            (_, 'h') => first == vertical || first == side,
            _ => (second == main || second == either) && (first == second || first == other),
        };
        pairs.is_empty() || pairs.iter().any(chooses)
    };
    let mut steps: Vec<Step> = ways(leap).filter(is_chosen).map(|way| way.0).collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}

/// Parlett's symbols for directions, such that together they select just `steps` out of `all`.
fn selectors(all: &[Step], steps: &[Step]) -> Vec<String> {
    let headings = ["", ">", "<", "=", "|", ">=", "<="];
    let mut candidates = Vec::new();
    for shape in ["", "(narrow)", "(wide)"] {
        for (side, heading) in
            ["", "(left)", "(right)"].into_iter().flat_map(|side| headings.map(|it| (side, it)))
        {
            let selects = |&[ahead, right]: &Step| {
                let marks = [["<", "|"], ["=", "="], [">", "|"]]
                    [(ahead.signum() + 1).unsigned_abs() as usize];
                (heading.is_empty() || marks.iter().any(|mark| heading.contains(mark)))
                    && (side.is_empty() || right != 0 && (right < 0) == (side == "(left)"))
                    && (shape.is_empty()
                        || ahead.abs() != right.abs()
                            && (ahead.abs() > right.abs()) == (shape == "(narrow)"))
            };
            let selected: Vec<Step> = all.iter().copied().filter(selects).collect();
            if selected.iter().all(|step| steps.contains(step)) {
                candidates.push((format!("{heading}{shape}{side}"), selected));
            }
        }
    }
    let (mut left, mut chosen) = (steps.to_vec(), Vec::new());
    // Of those that select most, the last in reverse is the plainest.
    while let Some((text, selected)) = candidates
        .iter()
        .rev()
        .filter(|_| !left.is_empty())
        .max_by_key(|it| it.1.iter().filter(|step| left.contains(step)).count())
    {
        left.retain(|step| !selected.contains(step));
        chosen.push(text.clone());
    }
    chosen
}

impl Atom {
    /// Its alternatives in Parlett's notation, with `mark` in place of `o` or `c` if one is given.
    pub fn alternatives(&self, mark: Option<&str>) -> Vec<String> {
        let usual = [["", "c"], ["o", ""]][usize::from(self.moves)][usize::from(self.captures)];
        let (mark, first) = (mark.unwrap_or(usual), if self.is_initial { "i" } else { "" });
        let [long, short] = self.leap;
        let (is_bent, line) = (short != 0 && short != long, if short == 0 { "+" } else { "X" });
        if is_bent && self.gait == Gait::Lame {
            let start = |heading: &str| format!("{first}o{}{heading},{mark}{short}X", long - short);
            if self.steps.len() == 8 {
                return vec![start("+") + "(away)"];
            }
            let way = |&[ahead, right]: &Step| {
                let (heading, side) = (
                    if ahead > 0 { ">" } else { "<" },
                    if right > 0 { "(right)" } else { "(left)" },
                );
                start(&if ahead.abs() > right.abs() { heading.into() } else { format!("={side}") })
                    + heading
                    + side
            };
            return self.steps.iter().map(way).collect();
        }
        let distance = if is_bent { format!("{short}/{long}") } else { long.to_string() };
        let leap = if long == 1 { distance } else { format!("~{distance}") };
        let (body, end) = match self.gait {
            Gait::Leap => (leap, ""),
            Gait::Lame => (long.to_string(), ""),
            Gait::Ride(None) => (if long == 1 { "n".into() } else { format!("n{leap}") }, ""),
            Gait::Ride(Some(range)) => (format!("1-{range}"), ""),
            Gait::Cannon => ("%n".into(), "(far)"),
            Gait::Grasshopper => ("%n".into(), ""),
            Gait::Hop => ("%2".into(), ""),
        };
        let alternative = |selector: String| {
            // A heading alone means a rank or a file.
            let is_implied = is_bent || short == 0 && selector.starts_with(['>', '<', '=', '|']);
            format!("{first}{mark}{body}{}{selector}{end}", if is_implied { "" } else { line })
        };
        selectors(&directions("", self.leap, false), &self.steps)
            .into_iter()
            .map(alternative)
            .collect()
    }
}

/// `atoms` in Parlett's notation. `e` takes a piece with the symbol or the tag `P`.
pub fn to_parlett(atoms: &[Atom]) -> String {
    let mut all: Vec<String> = Vec::new();
    for atom in atoms {
        let en_passant = atom.takes_en_passant.then(|| atom.alternatives(Some("cw[P]")));
        for text in atom.alternatives(None).into_iter().chain(en_passant.into_iter().flatten()) {
            let straight =
                Some(text.replacen('X', "+", 1)).filter(|it| *it != text && !it.contains(','));
            match all.iter_mut().find(|other| Some(&**other) == straight.as_ref()) {
                Some(other) => *other = text.replacen('X', "*", 1),
                None => all.push(text),
            }
        }
    }
    all.join("; ")
}
