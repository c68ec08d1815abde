//! Draws conclusions from a tally.

use std::ops::RangeInclusive;

use piecewise::{Description, Game};
use piecewise_app::AnyGame;
use piecewise_runtime::engine::Reason;

use super::tally::{Event, LONGEST_GAME, Tally};

const MOST_BARS: usize = 8;
/// The width of a 95% confidence interval, in standard deviations.
const CONFIDENCE: f64 = 1.96;

pub struct Findings {
    pub game: String,
    pub games: u64,
    pub level: u8,
    pub seed: u64,
    pub results: Vec<Share>,
    pub endings: Vec<Share>,
    pub mean_length: f64,
    /// The share of games with each range of lengths.
    pub lengths: Vec<Bar>,
    pub mean_branching: f64,
    /// The mean number of legal moves over each range of moves.
    pub branching: Vec<Bar>,
    pub pieces: Vec<PieceUse>,
    /// What never came into play.
    pub unused: Vec<String>,
}

pub struct Share {
    pub label: String,
    pub count: u64,
    pub fraction: f64,
    pub interval: [f64; 2],
}

pub struct Bar {
    pub moves: RangeInclusive<usize>,
    pub value: f64,
}

/// The last three are means for a game.
pub struct PieceUse {
    pub name: String,
    /// In units of the weakest piece; absent for one that is royal or never moves.
    pub value: Option<f64>,
    pub moves: f64,
    pub captures: f64,
    pub losses: f64,
}

#[expect(clippy::cast_precision_loss, reason = "counts stay far below 2^53")]
fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

impl Share {
    /// The interval is Wilson's, which stays between 0 and 1.
    fn new(label: String, count: u64, games: u64) -> Self {
        let (share, weight) = (ratio(count, games), CONFIDENCE * CONFIDENCE * ratio(1, games));
        let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        let interval = [-spread, spread]
            .map(|side| ((share + weight / 2.0 + side) / (1.0 + weight)).clamp(0.0, 1.0));
        Self { label, count, fraction: share, interval }
    }
}

impl Findings {
    /// `endings` are those that the rules have.
    pub fn new(start: &AnyGame, tally: &Tally, endings: &[Reason], level: u8, seed: u64) -> Self {
        let (game, games) = (start.description(), tally.games());
        let mut seen: Vec<Share> = tally
            .endings()
            .map(|(reason, count)| Share::new(ending(game, reason), count, games))
            .collect();
        seen.sort_by_key(|share| std::cmp::Reverse(share.count));
        let (shortest, longest) =
            tally.lengths().fold((usize::MAX, 0), |(least, most), (length, _)| {
                (least.min(length), most.max(length))
            });
        let total = |moves: &RangeInclusive<usize>, event: &dyn Fn(usize) -> Event| {
            moves.clone().map(|index| tally.count(event(index))).sum()
        };
        let branching = |moves: &RangeInclusive<usize>| {
            ratio(
                total(moves, &|made| Event::Option(made - 1)),
                total(moves, &|made| Event::Turn(made - 1)),
            )
        };
        Self {
            game: game.name().into(),
            games,
            level,
            seed,
            results: results(game, tally),
            endings: seen,
            mean_length: ratio(tally.moves(), games),
            lengths: ranges(shortest, longest)
                .map(|moves| Bar { value: ratio(total(&moves, &Event::Length), games), moves })
                .collect(),
            mean_branching: branching(&(1..=longest)),
            branching: ranges(1, longest)
                .map(|moves| Bar { value: branching(&moves), moves })
                .collect(),
            pieces: pieces(game, tally),
            unused: unused(game, tally, endings),
        }
    }
}

/// Splits `first..=last` into a few ranges of one width.
fn ranges(first: usize, last: usize) -> impl Iterator<Item = RangeInclusive<usize>> {
    let width = (last + 1).saturating_sub(first).div_ceil(MOST_BARS).max(1);
    (first..=last).step_by(width).map(move |start| start..=last.min(start + width - 1))
}

fn results(game: &Description, tally: &Tally) -> Vec<Share> {
    let players = || (0..).zip(game.players());
    let wins =
        players().map(|(player, info)| (format!("{} wins", info.name()), Event::Win(player)));
    let losses =
        players().map(|(player, info)| (format!("{} loses", info.name()), Event::Loss(player)));
    let rare = losses.chain([(format!("Not over after {LONGEST_GAME} moves"), Event::Unfinished)]);
    let events = wins
        .chain([("Draw".into(), Event::Draw)])
        .chain(rare.filter(|&(_, event)| tally.count(event) > 0));
    events.map(|(label, event)| Share::new(label, tally.count(event), tally.games())).collect()
}

fn ending(game: &Description, reason: Reason) -> String {
    match reason {
        Reason::Line(length) => format!("{length} in a line"),
        Reason::BoardFull => "a full board".into(),
        Reason::NoPieces => "no pieces left".into(),
        Reason::NoMoves => "no moves left".into(),
        Reason::Checkmate => "checkmate".into(),
        Reason::Stalemate => "stalemate".into(),
        Reason::DeadMaterial => "dead material".into(),
        Reason::NoProgress(turns) => format!("{turns} turns without progress"),
        Reason::Repetition(times) => format!("a position {times} times"),
        Reason::When(index) => game.script.reasons[usize::from(index)].name.to_string(),
    }
}

fn pieces(game: &Description, tally: &Tally) -> Vec<PieceUse> {
    let strength = |info: &piecewise::PieceInfo| {
        (game.facts.material_matters && !info.facts.is_royal && !info.facts.is_placed)
            .then_some(u64::from(info.facts.strength))
    };
    let (weakest, mean) = (game.pieces().iter().filter_map(strength).min(), |event| {
        ratio(tally.count(event), tally.games())
    });
    let usage = |(piece, info): (u8, &piecewise::PieceInfo)| PieceUse {
        name: info.name().into(),
        value: strength(info).zip(weakest).map(|(own, weakest)| ratio(own, weakest)),
        moves: mean(Event::Moved(piece)),
        captures: mean(Event::Captured(piece)),
        losses: mean(Event::Taken(piece)),
    };
    (0..).zip(game.pieces()).map(usage).collect()
}

fn unused(game: &Description, tally: &Tally, endings: &[Reason]) -> Vec<String> {
    let never = |event| tally.count(event) == 0;
    let pieces = (0..).zip(game.pieces()).filter_map(|(piece, info)| {
        let lacks = [
            (never(Event::Seen(piece)), "was never on the board"),
            (never(Event::Moved(piece)), "never moved"),
            (
                never(Event::Promoted(piece)) && info.facts.best_promotion.is_some(),
                "never promoted",
            ),
        ];
        lacks
            .into_iter()
            .find(|&(is_so, _)| is_so)
            .map(|(_, what)| format!("{} {what}", info.name()))
    });
    let castling =
        (!game.castles.is_empty() && never(Event::Castled)).then(|| "nobody castled".into());
    let answers =
        (0..).zip(game.script.answers.iter()).filter(|&(answer, _)| never(Event::Answer(answer)));
    let endings = endings.iter().filter(|&&reason| never(Event::Ending(reason)));
    (pieces.chain(castling))
        .chain(answers.map(|(_, answer)| format!("nobody chose {}", answer.name)))
        .chain(endings.map(|&reason| format!("no game ended by: {}", ending(game, reason))))
        .collect()
}
