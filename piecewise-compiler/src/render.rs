//! Lays a diagnostic out as rustc would.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use piecewise_runtime::notation::printable;

use crate::diagnostic::{Diagnostic, Location};
use crate::source::Sources;

/// Where a diagnostic is to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// On its own, without colour.
    Plain,
    /// On its own, in colour.
    Coloured,
    /// Inside a message of rustc's, which knows nothing of the file.
    Included,
    /// Inside a message of rustc's, which shows the place and the excerpt itself.
    Inline,
}

pub fn render(diagnostic: &Diagnostic, sources: &Sources, style: Style) -> String {
    let Diagnostic { code, span, message, .. } = diagnostic;
    let source = sources.holding(span.map_or(0, |span| span.start));
    let place = match span.map(|span| source.locate(span.start)) {
        Some(Location { file, line, column }) => printable(&format!("{file}:{line}:{column}")),
        None => printable(&source.name),
    };
    let message = printable(message);
    let path = span.map(|_| printable(&diagnostic.path));
    let help = diagnostic.help.as_deref().map(printable);
    let note = (!diagnostic.is_error())
        .then(|| format!("`allow: {code}` in the `rules` block accepts this"));
    let title = match style {
        Style::Inline => {
            let notes = [("path", path), ("help", help), ("note", note)].into_iter();
            let notes = notes.filter_map(|(kind, note)| Some(format!("\n{kind}: {}", note?)));
            return format!("[{code}] {message}{}", notes.collect::<String>());
        }
        Style::Included => format!("[{code}] {place}: {message}"),
        Style::Plain | Style::Coloured if span.is_none() => format!("{place}: {message}"),
        Style::Plain | Style::Coloured => message,
    };

    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let excerpt = span.map(|span| {
        let related = diagnostic
            .related
            .iter()
            .filter(|(other, _)| sources.holding(other.start).start == source.start);
        let related = related.map(|(span, label)| {
            AnnotationKind::Context.span(source.range(*span)).label(printable(label))
        });
        Snippet::source(&source.text)
            .path((style != Style::Included).then(|| printable(&source.name)))
            .annotation(AnnotationKind::Primary.span(source.range(span)))
            .annotations(related)
    });
    let group = (level.primary_title(&title).id(code.to_string()))
        .elements(excerpt)
        .elements(path.map(|path| Level::NOTE.with_name("path").message(path)))
        .elements(help.map(|help| Level::HELP.message(help)))
        .elements(note.map(|note| Level::NOTE.message(note)));
    let renderer = if style == Style::Coloured { Renderer::styled() } else { Renderer::plain() };
    // The renderer disarms the other control characters in an excerpt.
    let text = renderer
        .render(&[group])
        .replace(|character| ('\u{80}'..'\u{a0}').contains(&character), "\u{fffd}");
    match style {
        // rustc writes its own `error:` before the headline.
        Style::Included => {
            [title.as_str()].into_iter().chain(text.lines().skip(1)).collect::<Vec<_>>().join("\n")
        }
        _ => text,
    }
}
