//! Shows a piece to a person: its notation, diagrams of where it goes, and the same in words.

mod diagram;

use piecewise_runtime::notation::{printable, quoted};

use crate::diagnostic::{Report, closest};
use crate::render::render;
use crate::source::Sources;
use crate::syntax::notation::{Descriptor, Notation, betza};
use crate::{Compilation, Style, rulebook, syntax};

/// A piece of the library.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LibraryPiece {
    /// Its name.
    pub name: String,
    /// Each of its keys, with the value as it is written.
    pub entries: Vec<(String, String)>,
}

impl LibraryPiece {
    /// The value of `key`, without quotes; empty if it has none.
    pub fn value(&self, key: &str) -> &str {
        self.entries.iter().find(|(own, _)| own == key).map_or("", |(_, value)| {
            value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value)
        })
    }
}

/// The pieces that `use` and `is` can name, in the order of the library's source.
pub fn library() -> Vec<LibraryPiece> {
    syntax::library().into_iter().map(|(name, entries)| LibraryPiece { name, entries }).collect()
}

/// The lines that show `piece`: a name from the library, perhaps after descriptors, or notation.
///
/// # Errors
///
/// Fails, with text to show in `style`, if it is neither.
pub fn piece_sheet(piece: &str, style: Style) -> Result<Vec<String>, String> {
    let library = library();
    let translated = of_betza(piece, &library)?;
    let (heading, piece) = match &translated {
        Some(parlett) => {
            (format!("{}, in Betza's notation, is ", printable(piece.trim())), parlett.as_str())
        }
        None => (String::new(), piece),
    };
    let words: Vec<&str> = piece.split_whitespace().collect();
    let named = words.split_last().and_then(|(name, descriptors)| {
        let found = library.iter().find(|piece| piece.name.eq_ignore_ascii_case(name))?;
        descriptors
            .iter()
            .all(|word| Descriptor::named(word).is_some())
            .then_some((descriptors.join(" "), found))
    });
    let is_notation = |key: &str, value: &str| key == "moves" && value.starts_with('"');
    let others = named.iter().flat_map(|(_, found)| &found.entries);
    let others = others.filter(|(key, value)| {
        !["symbol", "tags", "promote"].contains(&key.as_str()) && !is_notation(key, value)
    });
    let abilities: Vec<String> = others.map(|(key, value)| format!("{key}: {value}")).collect();
    let (title, declaration, named_pieces) = if let Some((descriptors, found)) = named {
        let symbol = Some(found.value("symbol"))
            .filter(|symbol| !symbol.is_empty())
            .map(|symbol| format!(" ({symbol})"));
        let base =
            format!("{}{}: {}", found.name, symbol.unwrap_or_default(), found.value("moves"));
        let title = if descriptors.is_empty() {
            base
        } else {
            format!("{descriptors} {}, from {base}", found.name)
        };
        (
            title,
            format!("is {descriptors} {} {{ promote: none  require: none }}", found.name),
            Vec::new(),
        )
    } else {
        let notation = parse(piece, &library, style)?;
        let names = notation
            .legs()
            .into_iter()
            .flat_map(|leg| leg.filters())
            .flat_map(|filter| &filter.names);
        let names = names.map(|name| name.value.clone()).filter(|name| name != "♦").collect();
        let text: String = piece
            .chars()
            .filter(|&next| !next.is_whitespace() && !"\"\\“”„".contains(next))
            .collect();
        (printable(piece.trim()), format!("{{ moves: \"{text}\" }}"), names)
    };

    let text = diagram::game(&declaration, &named_pieces);
    let compilation = Compilation::of_text("piece", &text);
    let errors = compilation.diagnostics().iter().filter(|fault| fault.is_error());
    let start = compilation.load().ok_or_else(|| {
        errors
            .map(|fault| format!("error[{}]: {}", fault.code, printable(&fault.message)))
            .collect::<Vec<_>>()
            .join("\n")
    })?;
    let mut sources = Sources::default();
    sources.add("piece", &text, None);
    let shown = syntax::parse(&mut sources, &mut Report::default())
        .and_then(|game| game.pieces.into_iter().next());
    let notation = shown.map(|piece| piece.notation).unwrap_or_default();

    let mut lines = vec![heading + &title, String::new()];
    lines.extend(diagram::draw(
        &start,
        notation.legs().iter().any(|leg| leg.hops > 0 || leg.beside.is_some()),
    ));
    lines.push(String::new());
    lines.extend(rulebook::notation::describe(&notation));
    lines.extend(notation.is_royal().then(|| "It is royal.".into()));
    lines.extend(abilities);
    Ok(lines)
}

/// `text` in Parlett's notation, if it follows the word `betza`, or can only be Betza's.
fn of_betza(text: &str, library: &[LibraryPiece]) -> Result<Option<String>, String> {
    let parlett = |text: &str| {
        betza::parse(text).map(|atoms| Some(betza::to_parlett(&atoms)).filter(|it| !it.is_empty()))
    };
    if let Some(rest) = text.trim().strip_prefix("betza ") {
        return parlett(rest.trim().trim_matches('"')).map_err(|why| format!("error: {why}"));
    }
    let is_other = Notation::parse(text, 0).is_ok()
        || library.iter().any(|it| it.name.eq_ignore_ascii_case(text.trim()));
    let has_modifiers = text.starts_with(char::is_lowercase)
        && text.contains(|it: char| it.is_uppercase() && it != 'X')
        && text.chars().all(char::is_alphanumeric);
    match parlett(text) {
        _ if is_other => Ok(None),
        Err(why) if has_modifiers => Err(format!("error: {why}")),
        read => Ok(read.ok().flatten()),
    }
}

fn parse(text: &str, library: &[LibraryPiece], style: Style) -> Result<Notation, String> {
    Notation::parse(text, 0).map_err(|faults| {
        let is_words =
            text.trim().len() > 2 && text.chars().all(|next| next.is_alphabetic() || next == ' ');
        if !is_words {
            let mut sources = Sources::default();
            sources.add("notation", text, None);
            let rendered = faults
                .into_iter()
                .map(|fault| render(&fault.into_diagnostic("moves"), &sources, style));
            return rendered.collect::<Vec<_>>().join("\n\n");
        }
        let mut words = text.split_whitespace();
        let unknown = words
            .clone()
            .find(|word| Descriptor::named(word).is_none())
            .or(words.next_back())
            .unwrap_or_default();
        let names = library
            .iter()
            .map(|piece| piece.name.as_str())
            .chain(Descriptor::ALL.map(|(name, _)| name));
        let help = match closest(unknown, names).filter(|name| !name.eq_ignore_ascii_case(unknown))
        {
            Some(name) => format!("did you mean `{name}`?"),
            None => "give descriptors and then one piece that `piecewise list` shows".into(),
        };
        format!("error: {} is neither a piece of the library nor notation; {help}", quoted(text))
    })
}
