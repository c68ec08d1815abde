//! Writes a record in the export form of PGN or PDN.

use super::layout::Layout;
use super::position::COUNTERS_TAG;
use super::score::{Points, Score};
use super::tags::{ROSTER, Tags};
use super::transcript::{NodeId, Note, Point, Step, Transcript, on_one_line};
use super::{Format, draughts, marks, variant, words};
use piecewise_runtime::Game;
use piecewise_runtime::engine::Clock;
use piecewise_runtime::notation::{Squares, setup};

pub(super) fn write<G: Game>(transcript: &Transcript<G>, format: Format) -> String {
    let game = transcript.start.state.describe();
    let mut tags = transcript.tags.clone();
    let result = result(transcript, format);
    tags.set("Result", &result);
    variant::name(game, format, &mut tags);
    let squares = (format == Format::Pdn).then(|| draughts::squares(game, &tags));
    give_start(transcript, format, squares, &mut tags);

    let spell = |state: &G, chosen: &G::Move| {
        as_word(match squares {
            Some(squares) => draughts::write_move(state, chosen, squares),
            None => state.format_move_in(variant::notation(game), chosen),
        })
    };
    let mut layout = movetext(transcript, squares, spell);
    // PDN ends every game with a star, since its results look like moves.
    let is_marker = format == Format::Pgn && ["1-0", "0-1", "1/2-1/2"].contains(&result.as_str());
    layout.push(if is_marker { result } else { "*".into() });
    format!("{}\n{}\n\n", tag_section(tags, format), layout.finish())
}

/// The recorded result, or else the one that the rules give.
fn result<G: Game>(transcript: &Transcript<G>, format: Format) -> String {
    let points = match format {
        Format::Pgn => Some(Points::One),
        Format::Pdn => draughts::points(transcript.start.state.describe()),
    };
    let has_own_scale = transcript.tags.get("ResultFormat").is_some();
    let score = match transcript.result() {
        Some((text, Some(score))) if points.is_none() && text == score.spelled(Points::Two) => {
            return text.into();
        }
        Some((_, Some(score))) if !has_own_scale || format == Format::Pgn => score,
        Some((text, _)) => return text.into(),
        None => {
            let game = transcript.replay(usize::MAX);
            // A draw that leaves moves may not have been claimed.
            let is_left_open =
                transcript.tags.get("Result").is_some() && !game.state().legal_moves().is_empty();
            if is_left_open { Score::Unfinished } else { Score::of(&game) }
        }
    };
    score.spelled(points.unwrap_or(Points::One)).into()
}

/// Sets the tags for the first position, unless every reader would assume it.
fn give_start<G: Game>(
    transcript: &Transcript<G>,
    format: Format,
    squares: Option<Squares>,
    tags: &mut Tags,
) {
    let start = &transcript.start.state;
    let (game, snapshot) = (start.describe(), start.snapshot());
    // Others would begin a standard game at their own setup, which an edited copy may not have.
    let is_assumed = snapshot == start.restore(&setup(game)).snapshot()
        && game.arrangements() == 1
        && (game.facts.is_bundled_standard || !variant::is_standard(game, format));
    let given = tags.remove("FEN").filter(|text| !text.trim().is_empty());
    let flag = tags.remove("SetUp");
    tags.remove(COUNTERS_TAG);
    if is_assumed && given.is_none() {
        return flag.filter(|flag| flag == "0").iter().for_each(|flag| tags.set("SetUp", flag));
    }
    tags.set("SetUp", "1");
    let Some(mut text) = squares.and_then(|squares| squares.write_fen(game, &snapshot)) else {
        return tags.set("FEN", &start.position());
    };
    if given.is_some_and(|given| given.trim().starts_with('?')) && transcript.len() == 1 {
        text.replace_range(..1, "?");
    }
    tags.set("FEN", &text);
    if snapshot.clock != Clock::START {
        tags.set(COUNTERS_TAG, &format!("{} {}", snapshot.clock.quiet_moves, snapshot.clock.round));
    }
}

/// The roster, and then the rest: by name in PGN, and in PDN with the type of game first.
fn tag_section(mut tags: Tags, format: Format) -> String {
    let roster =
        ROSTER.map(|(name, unknown)| (name.into(), tags.remove(name).unwrap_or(unknown.into())));
    let mut others = Tags::default();
    for (name, value) in tags.0.iter().filter(|(name, _)| !name.is_empty()) {
        let mut name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
        // Both standards want a letter first, and PDN a capital.
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            name.insert(0, 'X');
        } else if format == Format::Pdn {
            name[..1].make_ascii_uppercase();
        }
        while others.get(&name).is_some() {
            name.push('_');
        }
        others.set(&name, value);
    }
    match format {
        Format::Pgn => others.0.sort(),
        Format::Pdn => others.0.sort_by_key(|(name, _)| name != "GameType"),
    }
    let line = |(name, value): (String, String)| format!("[{name} {}]\n", quotation(&value));
    roster.into_iter().chain(others.0).map(line).collect()
}

/// What is left to write.
enum Task<G> {
    /// All that follows a node.
    After(NodeId, Point<G>),
    /// A variation, by its first node and the point before it.
    Variation(NodeId, Point<G>),
    Close,
}

/// The moves with their notes and variations. PDN is the format that has `squares`.
pub(super) fn movetext<G: Game>(
    transcript: &Transcript<G>,
    squares: Option<Squares>,
    spell: impl Fn(&G, &G::Move) -> String,
) -> Layout {
    let mut pen = Pen { transcript, squares, spell, layout: Layout::default(), number: None };
    pen.notes(&transcript.node(NodeId::ROOT).notes_after);
    let mut tasks = vec![Task::After(NodeId::ROOT, transcript.start.clone())];
    while let Some(task) = tasks.pop() {
        match task {
            Task::After(node, point) => {
                let node = transcript.node(node);
                tasks.extend(node.next.map(|next| pen.step(next, &point)));
                tasks.extend(
                    node.variations
                        .iter()
                        .rev()
                        .map(|&first| Task::Variation(first, point.clone())),
                );
            }
            Task::Variation(first, point) => {
                pen.layout.open();
                pen.number = None;
                tasks.extend([Task::Close, pen.step(first, &point)]);
            }
            Task::Close => {
                pen.layout.close();
                pen.number = None;
            }
        }
    }
    pen.layout
}

struct Pen<'a, G: Game, S> {
    transcript: &'a Transcript<G>,
    squares: Option<Squares>,
    spell: S,
    layout: Layout,
    /// The number of the latest move, unless a comment or a bracket has come since.
    number: Option<u32>,
}

impl<G: Game, S: Fn(&G, &G::Move) -> String> Pen<'_, G, S> {
    fn step(&mut self, id: NodeId, point: &Point<G>) -> Task<G> {
        let (node, number) = (self.transcript.node(id), point.number);
        self.notes(&node.notes_before);
        let mut notes = &node.notes_after[..];
        let mut text = match &node.step {
            Step::Move(chosen) => (self.spell)(&point.state, chosen),
            Step::Null(_) => "--".into(),
            Step::Setup(state) => {
                let short = self
                    .squares
                    .and_then(|squares| squares.write_fen(state.describe(), &state.snapshot()));
                self.layout.push(format!(
                    "/FEN {}/",
                    quotation(&short.unwrap_or_else(|| state.position()))
                ));
                self.number = None;
                self.notes(notes);
                return Task::After(id, point.after(&node.step));
            }
        };
        if let [Note::Mark(mark), rest @ ..] = notes
            && self.squares.is_some()
            && marks::is_strength(mark)
        {
            text.push_str(mark);
            notes = rest;
        }
        self.layout.push(match self.number.replace(number) {
            Some(previous) if previous == number => text,
            _ if point.is_openers_turn() => format!("{number}. {text}"),
            _ => format!("{number}... {text}"),
        });
        self.notes(notes);
        Task::After(id, point.after(&node.step))
    }

    fn notes(&mut self, notes: &[Note]) {
        for note in notes {
            match note {
                Note::Mark(mark) if let Some(glyph) = marks::glyph(mark) => {
                    self.layout.push(format!("${glyph}"));
                }
                Note::Node => {}
                Note::Mark(text) | Note::Comment(text) | Note::Property(text) => {
                    let Some(text) = on_one_line(text) else { continue };
                    self.layout.comment(&text, if self.squares.is_some() { '%' } else { ';' });
                    self.number = None;
                }
            }
        }
    }
}

/// A move as one word, in quotation marks if it could be taken for anything else.
fn as_word(text: String) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "-=+#@:/".contains(character);
    let reads_back = text.chars().all(is_plain)
        && !text.starts_with('/')
        && marks::split(&text).0 == text
        && !words::is_result(&text)
        && !words::is_digits(&text);
    if reads_back { text } else { quotation(&text) }
}

/// A string that stays on its line and ends where it should, whatever `text` holds.
pub(super) fn quotation(text: &str) -> String {
    let mut written = String::from('"');
    for character in text.chars() {
        written.extend(matches!(character, '"' | '\\').then_some('\\'));
        written.push(if character.is_control() { ' ' } else { character });
    }
    written + "\""
}
