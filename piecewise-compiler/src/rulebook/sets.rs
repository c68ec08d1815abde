//! Sets as noun phrases: `enemy piece not royal within 2` is `an enemy piece within 2 steps of this
//! piece that is not royal`.

use super::english::{counted, each, either, ordinal, plural, with_article};
use super::notation::displacement;
use super::words::{Speaker, Word};
use crate::syntax::logic::{Link, Set, Term};

/// A phrase that begins so can follow its noun with no `that is`.
const LINKS: [&str; 7] = ["on ", "in ", "beside ", "between ", "within ", "attacking ", "marked "];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    A,
    No,
    Every,
    Plural,
}

/// All that one run of words says of a member.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Nominal {
    pub proper: Option<&'static str>,
    pub types: Vec<String>,
    pub is_piece: bool,
    pub is_own: bool,
    pub is_victim: bool,
    pub is_nothing: bool,
    /// Each as it stands before the noun, and after `is`.
    pub adjectives: Vec<(String, String)>,
    /// What it is, and what it is not.
    pub facts: Vec<String>,
    pub denials: Vec<String>,
}

impl Nominal {
    /// The noun with its adjectives.
    pub fn head(&self, form: Form) -> String {
        let usual = [if self.is_piece { "piece" } else { "cell" }.to_owned()];
        let nouns = if self.types.is_empty() { &usual[..] } else { &self.types };
        let noun = if form == Form::Plural {
            each(nouns.iter().map(|it| plural(it)))
        } else {
            either(nouns)
        };
        let flags = [(self.is_victim, "captured"), (self.is_own, "friendly")];
        let flags = flags.into_iter().filter_map(|(is_so, word)| is_so.then_some(word));
        let adjectives = flags.chain(self.adjectives.iter().map(|(word, _)| word.as_str()));
        let words = adjectives.chain([noun.as_str()]).collect::<Vec<_>>().join(" ");
        match form {
            Form::A => with_article(&words),
            Form::No => format!("no {words}"),
            Form::Every => format!("every {words}"),
            Form::Plural => words,
        }
    }

    /// What follows `is`, leaving out what [`head`](Self::head) says.
    pub fn rest(&self) -> Vec<String> {
        let denial = match &self.denials[..] {
            [] => None,
            [only] => Some(format!("not {only}")),
            several => Some(format!("neither {}", several.join(" nor "))),
        };
        // A fact may end in another noun, with which a denial after it would be read.
        denial.into_iter().chain(self.facts.iter().cloned()).collect()
    }

    /// All that follows `is`.
    pub fn predicates(&self) -> Vec<String> {
        let is_named = !self.types.is_empty() || self.is_victim || self.is_own;
        let adjectives = self.adjectives.iter().map(|(_, predicate)| predicate.clone());
        let first: Vec<String> =
            if is_named { vec![self.head(Form::A)] } else { adjectives.collect() };
        first.into_iter().chain(self.rest()).collect()
    }

    pub fn phrase(&self, form: Form) -> String {
        if self.is_nothing {
            return "nothing".into();
        } else if let Some(proper) = self.proper {
            return match &self.predicates()[..] {
                [] => proper.into(),
                predicates => format!("{proper} (if it is {})", each(predicates)),
            };
        }
        let (mut text, mut rest) = (self.head(form), self.rest());
        // Only the first is sure to be read with the noun, and only the last may end in another.
        if matches!(&rest[..], [only] if LINKS.iter().any(|link| only.starts_with(link))) {
            text = format!("{text} {}", rest.remove(0));
        }
        if !rest.is_empty() {
            let verb = if form == Form::Plural { "are" } else { "is" };
            text = format!("{text} that {verb} {}", rest.join(&format!(", and {verb} ")));
        }
        text
    }
}

/// `set` without the brackets and runs that hold only one thing.
pub fn bare(set: &Set) -> &Set {
    match &set.value {
        Term::All(parts) | Term::Any(parts) if parts.len() == 1 => bare(&parts[0]),
        _ => set,
    }
}

impl Speaker<'_> {
    pub fn noun(&self, set: &Set, form: Form) -> String {
        match &bare(set).value {
            Term::Otherwise(first, second) => {
                format!(
                    "{}, or if there is none, {}",
                    self.noun(first, form),
                    self.noun(second, form)
                )
            }
            Term::Any(parts) if !self.is_one_phrase(parts) => {
                let nouns = parts.iter().map(|part| self.noun(part, form));
                if form == Form::A { either(nouns) } else { each(nouns) }
            }
            _ => self.nominal(set).phrase(form),
        }
    }

    /// Where a move ends, as in `on the edge` or `on an empty cell`.
    pub fn place(&self, set: &Set) -> String {
        let nominal = self.nominal(set);
        match &nominal.predicates()[..] {
            [only]
                if !nominal.is_piece
                    && ["on ", "in "].iter().any(|link| only.starts_with(link)) =>
            {
                only.clone()
            }
            _ => format!("on {}", self.noun(set, Form::A)),
        }
    }

    /// What a member is, to follow `is`.
    pub fn predicate(&self, set: &Set) -> String {
        let nominal = self.nominal(set);
        match &nominal.predicates()[..] {
            [only] if nominal.proper.is_none() && !nominal.is_nothing => only.clone(),
            _ => nominal.phrase(Form::A),
        }
    }

    pub fn are_pieces(&self, set: &Set) -> bool {
        self.nominal(set).is_piece
    }

    /// Whether alternatives are all types, or all places, and so can share a noun.
    pub fn is_one_phrase(&self, parts: &[Set]) -> bool {
        let words = || parts.iter().map(|part| self.lone_word(part));
        words().all(|word| matches!(word, Some(Word::Types(_))))
            || words().all(|word| matches!(word, Some(Word::Place(_))))
    }

    fn lone_word(&self, set: &Set) -> Option<Word> {
        match &bare(set).value {
            Term::Word(word) => Some(self.word(word)),
            &Term::Ranks(range) => Some(Word::Place(self.lines(range, "rank"))),
            &Term::Files(range) => Some(Word::Place(self.lines(range, "file"))),
            _ => None,
        }
    }

    fn lines(&self, [first, last]: [i32; 2], noun: &str) -> String {
        let (whose, from) =
            (self.counter_of_ranks(), if noun == "file" { " from the left" } else { "" });
        if first == last {
            format!("on {whose} {} {noun}{from}", ordinal(first))
        } else {
            format!("on {whose} {} to {} {noun}s{from}", ordinal(first), ordinal(last))
        }
    }

    pub fn nominal(&self, set: &Set) -> Nominal {
        let mut nominal = Nominal::default();
        self.gather(set, &mut nominal);
        nominal
    }

    fn gather(&self, set: &Set, nominal: &mut Nominal) {
        let one = |set: &Set| self.noun(set, Form::A);
        let fact = match &bare(set).value {
            Term::Word(word) => return Self::note(self.word(word), nominal),
            Term::Implied => return Self::note(self.word("self"), nominal),
            Term::Types(_) => unreachable!("no author writes this"),
            Term::All(parts) => return parts.iter().for_each(|part| self.gather(part, nominal)),
            Term::Any(parts) => return self.gather_either(parts, nominal),
            Term::Not(set) => {
                let parts = if let Term::Any(parts) = &bare(set).value {
                    parts
                } else {
                    std::slice::from_ref(&**set)
                };
                return nominal.denials.extend(parts.iter().map(|part| self.predicate(part)));
            }
            &Term::Ranks(range) => self.lines(range, "rank"),
            &Term::Files(range) => self.lines(range, "file"),
            Term::At(notation, from) => {
                let rides = notation.value.legs().iter().any(|leg| leg.repeats);
                let clear = if rides { ", with nothing between" } else { "" };
                format!("{} from {}{clear}", displacement(&notation.value), one(from))
            }
            Term::Within(distance, from) => {
                self.glossary.explain(
                    "step",
                    "a move to any cell that touches the last, at a side or a corner",
                );
                format!("within {} of {}", counted(distance.value, "step"), one(from))
            }
            Term::Along { notation, inner, closers } => {
                self.gather(inner, nominal);
                let way = displacement(&notation.value);
                format!(
                    "in an unbroken row of such that runs from this piece {way} and has {} right behind it",
                    one(closers)
                )
            }
            Term::Attacking { among, targets } => {
                self.gather(among, nominal);
                nominal.is_piece = true;
                format!("attacking {}", one(targets))
            }
            Term::Linked(link, from) => linked(*link, &one(from)),
            Term::Joined { inner, goals, is_cut_off } => {
                self.gather(inner, nominal);
                self.explain_groups();
                format!(
                    "in a group that reaches {}",
                    self.noun(goals, if *is_cut_off { Form::No } else { Form::A })
                )
            }
            Term::Aligned { of, length, is_inside_block } => {
                self.gather(of, nominal);
                let block = if *is_inside_block { " inside one block" } else { "" };
                format!("in an unbroken line of {} such{block}", length.value)
            }
            Term::Home(pieces) => format!("on a cell where {} starts", one(pieces)),
            Term::For(player) => format!("for {} only", player.value),
            Term::Otherwise(..) => one(set),
        };
        nominal.facts.push(fact);
    }

    pub fn explain_groups(&self) {
        let text = "pieces or cells of one kind that are joined from neighbour to neighbour. It reaches its own cells and those beside them";
        self.glossary.explain("group", text);
    }

    fn gather_either(&self, parts: &[Set], nominal: &mut Nominal) {
        let words: Vec<Word> = parts.iter().filter_map(|part| self.lone_word(part)).collect();
        if self.is_one_phrase(parts) && matches!(words[0], Word::Types(_)) {
            let names = words
                .into_iter()
                .flat_map(|word| if let Word::Types(names) = word { names } else { Vec::new() });
            return Self::note(Word::Types(names.collect()), nominal);
        }
        // Each part is gathered once, or brackets within brackets would double the work.
        let each: Vec<Nominal> = parts.iter().map(|part| self.nominal(part)).collect();
        nominal.is_piece |= each.iter().all(|part| part.is_piece);
        let options: Vec<String> = (each.iter())
            .map(|part| match &part.predicates()[..] {
                [only] if part.proper.is_none() => only.clone(),
                _ => part.phrase(Form::A),
            })
            .collect();
        let places: Option<Vec<&str>> =
            options.iter().map(|option| option.strip_prefix("on ")).collect();
        nominal.facts.push(
            places.map_or_else(|| either(&options), |places| format!("on {}", either(places))),
        );
    }

    fn note(word: Word, nominal: &mut Nominal) {
        nominal.is_piece |= match &word {
            Word::Types(_) | Word::Piece | Word::Own | Word::Victim => true,
            Word::Proper(name) => name.ends_with("piece"),
            Word::Adjective(.., is_piece) => *is_piece,
            Word::Cell | Word::Place(_) | Word::Nothing => false,
        };
        match word {
            Word::Types(names) if nominal.types.is_empty() => nominal.types = names,
            Word::Types(names) => nominal.facts.push(with_article(&either(names))),
            Word::Proper(name) if nominal.proper.is_none() => nominal.proper = Some(name),
            Word::Proper(name) => nominal.facts.push(name.into()),
            Word::Piece | Word::Cell => {}
            Word::Adjective(word, ..) if nominal.adjectives.iter().any(|known| known.0 == word) => {
            }
            Word::Adjective(word, predicate, _) => nominal.adjectives.push((word, predicate)),
            Word::Place(place) => nominal.facts.push(place),
            Word::Own => nominal.is_own = true,
            Word::Victim => nominal.is_victim = true,
            Word::Nothing => nominal.is_nothing = true,
        }
    }
}

fn linked(link: Link, other: &str) -> String {
    match link {
        Link::Neighbour => format!("beside {other}"),
        Link::File => format!("on the same file as {other}"),
        Link::Rank => format!("on the same rank as {other}"),
        Link::Block => format!("in the same block as {other}"),
        Link::BlockLike => {
            format!("in the block that lies on the board as {other} does in its own block")
        }
    }
}
