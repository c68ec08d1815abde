//! Draws conclusions from a tally.

use std::ops::RangeInclusive;

use piecewise::{Cell, Description, Game, Weights};
use piecewise_app::AnyGame;
use piecewise_runtime::engine::Reason;

use super::tally::{Event, LONGEST_GAME, Tally};
use crate::statistics::{ratio, wilson};

const MOST_BARS: usize = 8;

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
    pub has_learned_values: bool,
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

/// The counts are means for a game.
pub struct PieceUse {
    pub name: String,
    /// In units of the weakest piece; absent for one that is royal or never moves.
    pub value: Option<f64>,
    pub moves: f64,
    pub captures: f64,
    pub losses: f64,
    /// How often in a game it goes to each cell.
    pub landings: Vec<(Cell, f64)>,
}

impl Share {
    fn new(label: String, count: u64, games: u64) -> Self {
        let fraction = ratio(count, games);
        Self { label, count, fraction, interval: wilson(fraction, ratio(games, 1)) }
    }
}

impl Bar {
    pub fn label(&self) -> String {
        match (self.moves.start(), self.moves.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        }
    }
}

impl Findings {
    /// How the games were played.
    /// Where the values of the pieces come from.
    pub fn valuation(&self) -> &'static str {
        if self.has_learned_values { "learned value" } else { "value from their moves" }
    }

    pub fn method(&self) -> String {
        let players =
            if self.level == 0 { "random moves".into() } else { format!("level {}", self.level) };
        format!("{} games, {players}, seed {}", self.games, self.seed)
    }
    /// `endings` are those that the rules have.
    pub fn new(
        start: &AnyGame,
        tally: &Tally,
        endings: &[Reason],
        level: u8,
        seed: u64,
        weights: Option<&Weights>,
    ) -> Self {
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
            pieces: pieces(game, tally, weights),
            has_learned_values: weights.is_some(),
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
    let says = |team: u8, verb: &str| {
        let members = game.players().iter().skip(team.into()).step_by(game.facts.teams.into());
        let names: Vec<&str> = members.map(|player| player.name()).collect();
        format!("{} {verb}{}", names.join(" and "), if names.len() == 1 { "s" } else { "" })
    };
    let wins = (0..game.facts.teams).map(|team| (says(team, "win"), Event::Win(team)));
    let losses = (0..game.facts.teams).map(|team| (says(team, "lose"), Event::Loss(team)));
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
        Reason::PerpetualCheck(_) => "perpetual check".into(),
        Reason::When(index) => game.script.reasons[usize::from(index)].name.to_string(),
    }
}

fn pieces(game: &Description, tally: &Tally, weights: Option<&Weights>) -> Vec<PieceUse> {
    let strength = |piece: u8| {
        let facts = game.piece_facts(piece);
        let learned = weights
            .map(|weights| u64::from(weights.piece_values()[usize::from(piece)].unsigned_abs()));
        let has_value =
            game.facts.material_matters && !facts.is_royal && !facts.is_vital && !facts.is_neutral;
        learned.or((!facts.is_placed).then_some(facts.strength.into())).filter(|_| has_value)
    };
    let (weakest, mean) = ((0..game.pieces().len() as u8).filter_map(strength).min(), |event| {
        ratio(tally.count(event), tally.games())
    });
    let usage = |(piece, info): (u8, &piecewise::PieceInfo)| PieceUse {
        name: info.name().into(),
        value: strength(piece).zip(weakest).map(|(own, weakest)| ratio(own, weakest)),
        moves: mean(Event::Moved(piece)),
        captures: mean(Event::Captured(piece)),
        losses: mean(Event::Taken(piece)),
        landings: game.board.cells().map(|cell| (cell, mean(Event::Landed(piece, cell)))).collect(),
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
