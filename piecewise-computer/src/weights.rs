//! Learned weights, and the text that they are stored as.

use std::fmt::{self, Write};
use std::fs::File;
use std::hash::Hasher;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use piecewise_runtime::Description;
use piecewise_runtime::engine::Mixer;
use piecewise_runtime::notation::quoted;
use piecewise_runtime::text::Text;

use crate::Method;
use crate::evaluation::{Character, Knowledge, Layout, Term};

const TITLE: &str = "piecewise weights";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 64 << 20;

/// What `piecewise train` has learned about one game. [`Computer::weights`](crate::Computer::weights)
/// plays by it, and its `Display` is the text of its file. A clone is cheap.
///
/// ```
/// use piecewise::games::Chess;
/// use piecewise::{Computer, Game, Match, Weights};
///
/// let game = Match::new(Chess::new());
/// let weights = Weights::shipped(game.state().description()).ok_or("none are shipped")?;
/// assert!(Computer::with_level(3).weights(weights).choose(&game).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(Arc<Learned>);

#[derive(PartialEq, Eq)]
struct Learned {
    name: String,
    fingerprint: u64,
    games: u64,
    knowledge: Knowledge,
    /// The number of weights in each term, and in one of its rows.
    shapes: [(usize, usize); Term::ALL.len()],
}

/// Why weights cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WeightsError(String);

impl fmt::Display for WeightsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for WeightsError {}

impl Weights {
    pub(crate) fn new(game: &Description, knowledge: Knowledge, games: u64) -> Self {
        let layout = Layout::new(game, &Character::of(game));
        let shapes = Term::ALL.map(|term| (layout.span(term).len(), layout.width(term)));
        Self(Arc::new(Learned {
            name: game.name().into(),
            fingerprint: game.facts.fingerprint,
            games,
            knowledge,
            shapes,
        }))
    }

    /// Those that come with Piecewise, if there are any for these very rules.
    pub fn shipped(game: &Description) -> Option<Self> {
        let line = format!("rules {:016x}", game.facts.fingerprint);
        let text = piecewise_games::WEIGHTS
            .iter()
            .find(|text| text.lines().take(3).any(|it| it == line))?;
        Self::read(game, text).ok()
    }

    /// Reads a file of weights for `game`.
    ///
    /// # Errors
    ///
    /// Fails, and says why, if the file cannot be read, or as [`read`](Self::read) does.
    pub fn open(game: &Description, path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let text: io::Result<String> =
            File::open(&path).and_then(|file| Text::new(file.take(MOST_BYTES)).collect());
        let weights = text
            .map_err(|error| WeightsError(error.to_string()))
            .and_then(|text| Self::read(game, &text));
        let name = quoted(&path.as_ref().to_string_lossy());
        weights.map_err(|why| WeightsError(format!("cannot use the weights in {name}: {why}")))
    }

    /// Reads the text of such a file.
    ///
    /// # Errors
    ///
    /// Fails, and says why, if it is damaged, or is for other rules, or a later release wrote it.
    pub fn read(game: &Description, text: &str) -> Result<Self, WeightsError> {
        parse(game, text.trim_start_matches('\u{feff}')).map_err(WeightsError)
    }

    /// Whether they were learned for these rules.
    pub fn fit(&self, game: &Description) -> bool {
        game.facts.fingerprint == self.0.fingerprint
            && game.pieces.len() == self.0.knowledge.worth.len()
    }

    /// What each of [`Description::pieces`] was found to be worth. 140 multiplies the odds of
    /// winning by e, which makes a pawn of chess about 100.
    pub fn piece_values(&self) -> &[i32] {
        &self.0.knowledge.worth
    }

    /// How many games they were learned from.
    pub fn games(&self) -> u64 {
        self.0.games
    }

    #[doc(hidden)]
    pub fn method(&self) -> Method {
        self.0.knowledge.method
    }

    pub(crate) fn knowledge(&self) -> &Knowledge {
        &self.0.knowledge
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Weights").field(&self.0.name).finish_non_exhaustive()
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Learned { name, fingerprint, games, knowledge, shapes } = &*self.0;
        let mut text =
            format!("{TITLE} {VERSION}\ngame {name}\nrules {fingerprint:016x}\ngames {games}\n");
        write!(text, "search {}\nvalues", knowledge.method.name())?;
        knowledge.worth.iter().try_for_each(|worth| write!(text, " {worth}"))?;
        let mut weights = knowledge.weights.iter();
        for (term, &(count, width)) in Term::ALL.iter().zip(shapes).filter(|(_, shape)| shape.0 > 0)
        {
            write!(text, "\n{term:?}")?;
            for (index, [opening, ending]) in weights.by_ref().take(count).enumerate() {
                write!(text, "{}{opening}/{ending}", if index % width == 0 { "\n " } else { " " })?;
            }
        }
        writeln!(formatter, "{text}\nchecksum {}", checksum(text.split_whitespace()))
    }
}

/// It covers the words, so that line ends and spaces make no difference.
fn checksum<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut mixer = Mixer::default();
    words.for_each(|word| mixer.write(word.as_bytes()));
    format!("{:016x}", mixer.finish())
}

fn parse(game: &Description, text: &str) -> Result<Weights, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let ["piecewise", "weights", version, rest @ ..] = &words[..] else {
        return Err(format!(
            "it does not begin with `{TITLE}`, as a file from `piecewise train` does"
        ));
    };
    let damaged = |why: &str| format!("it is damaged: {why}");
    match version.parse().map_err(|_| damaged("it has no version"))? {
        VERSION => {}
        version => {
            return Err(format!(
                "it has format {version}, and this release reads only format {VERSION}"
            ));
        }
    }
    let [body @ .., "checksum", sum] = rest else {
        return Err(damaged("it does not end in its checksum"));
    };
    if *sum != checksum(words[..words.len() - 2].iter().copied()) {
        return Err(damaged("its checksum does not match"));
    }
    let ["game", name, "rules", rules, "games", games, "search", method, "values", numbers @ ..] =
        body
    else {
        return Err(damaged("its heading is not whole"));
    };
    if !u64::from_str_radix(rules, 16).is_ok_and(|rules| game.has_fingerprint(rules)) {
        return Err(if *name == game.name() {
            format!("it was learned for other rules of {name}; train them again")
        } else {
            format!("it is for {}, not {}", quoted(name), game.name())
        });
    }
    let read = || {
        let (layout, mut words) = (Layout::new(game, &Character::of(game)), numbers.iter());
        let worth = game
            .pieces
            .iter()
            .map(|_| words.next()?.parse::<i16>().ok().map(i32::from))
            .collect::<Option<_>>()?;
        let mut weights = Vec::new();
        for term in Term::ALL.into_iter().filter(|&term| layout.has(term)) {
            words.next().filter(|&&word| word == format!("{term:?}"))?;
            for _ in layout.span(term) {
                let (opening, ending) = words.next()?.split_once('/')?;
                weights.push([opening.parse().ok()?, ending.parse().ok()?]);
            }
        }
        let method = Method::NAMED.into_iter().find(|(word, _)| word == method)?.1;
        words.next().is_none().then_some(Weights::new(
            game,
            Knowledge { weights, worth, method },
            games.parse().ok()?,
        ))
    };
    read().ok_or_else(|| damaged("its tables do not fit the game"))
}
