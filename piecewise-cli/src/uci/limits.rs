//! The words after `go`, and the time that they leave for a move.

use std::time::Duration;

use piecewise_runtime::notation::quoted;

const KEYWORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];
/// How many more moves a game is taken to last, if the clock does not say.
const MOVES_TO_GO: u64 = 26;

#[derive(Clone, Default)]
pub struct Limits {
    pub only: Vec<String>,
    pub is_pondering: bool,
    pub is_infinite: bool,
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub perft: Option<u8>,
    move_time: Option<u64>,
    /// For the first player and for the others, in milliseconds.
    clocks: [Option<u64>; 2],
    increments: [u64; 2],
    moves_to_go: Option<u64>,
}

/// The most time for a move, and the share of it that is usual.
pub type Allowance = (Duration, Option<f32>);

impl Limits {
    /// What it cannot read is left out, and `complain` hears of it.
    pub fn parse(words: &[&str], mut complain: impl FnMut(String)) -> Self {
        let (mut limits, mut words) = (Self::default(), words.iter().copied().peekable());
        while let Some(word) = words.next() {
            let mut operand = || words.next_if(|word| !KEYWORDS.contains(word));
            let mut number = || {
                // A clock that has run out is sent as a negative number.
                let number = operand().and_then(|text| text.parse::<i128>().ok());
                if number.is_none() {
                    complain(format!("`{word}` needs a whole number after it"));
                }
                number.map(|number| number.clamp(0, 1 << 50).unsigned_abs() as u64)
            };
            let small = |number: u64| number.min(u8::MAX.into()) as u8;
            match word {
                "searchmoves" => limits.only.extend(std::iter::from_fn(operand).map(String::from)),
                "ponder" => limits.is_pondering = true,
                "infinite" => limits.is_infinite = true,
                "wtime" => limits.clocks[0] = number(),
                "btime" => limits.clocks[1] = number(),
                "winc" => limits.increments[0] = number().unwrap_or(0),
                "binc" => limits.increments[1] = number().unwrap_or(0),
                "movestogo" => limits.moves_to_go = number().filter(|&moves| moves > 0),
                "depth" => limits.depth = number().map(small).or(Some(1)),
                "mate" => limits.depth = number().map(|moves| small(4 * moves + 4)).or(Some(1)),
                "nodes" => limits.nodes = number().or(Some(1)),
                "movetime" => limits.move_time = number().or(Some(1)),
                "perft" => limits.perft = number().map(small).or(Some(1)),
                _ => complain(format!("`go` has no word {}", quoted(word))),
            }
        }
        limits
    }

    /// Whether it goes on until it is told to stop.
    pub fn is_endless(&self) -> bool {
        let has_clock = self.move_time.or(self.clocks[0]).or(self.clocks[1]).is_some();
        self.is_infinite
            || self.is_pondering
            || !has_clock && self.nodes.is_none() && self.depth.or(self.perft).is_none()
    }

    /// `overhead` is what each move costs beside the search, in milliseconds.
    pub fn allowance(&self, player: u8, overhead: u64) -> Option<Allowance> {
        let side = usize::from(player > 0);
        let fixed = self
            .move_time
            .map(|time| (Duration::from_micros(1_000 * time - (20 * time).min(3_000)), None));
        let by_clock = self.clocks[side].or(self.clocks[1 - side]).map(|clock| {
            let moves = self.moves_to_go.unwrap_or(MOVES_TO_GO).min(MOVES_TO_GO);
            // A little is kept for each of the moves to come, which matters once the clock is low.
            let left = Duration::from_millis(clock.saturating_sub(overhead + 2 * moves));
            let usual = left / moves as u32 + Duration::from_millis(self.increments[side]) * 3 / 4;
            let most = usual.saturating_mul(3).min(left / if moves == 1 { 5 } else { 10 } * 4);
            let most = most.max(Duration::from_micros((5 * clock).min(500)));
            (most, Some(usual.div_duration_f32(most).min(1.0)))
        });
        fixed
            .into_iter()
            .chain(by_clock)
            .min_by_key(|(time, _)| *time)
            .filter(|_| !self.is_infinite)
    }
}
