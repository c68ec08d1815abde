//! Reads the sections of a `variants.ini`, as people type them.

use piecewise_runtime::notation::quoted;

use crate::Refusal;

/// `[name:parent]` and the lines under it.
pub struct Section {
    pub name: String,
    pub parent: Option<String>,
    pub line: usize,
    pub is_built_in: bool,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub key: String,
    /// `None` for a line with no `=`.
    pub value: Option<String>,
    pub line: usize,
}

pub fn parse(text: &str) -> Result<Vec<Section>, Refusal> {
    let mut sections: Vec<Section> = Vec::new();
    for (line, whole) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        // No value has either mark in it.
        let text = whole.split(['#', ';']).next().unwrap_or_default().trim_matches(is_blank);
        let refuse = |message| Refusal { line: Some(line), message };
        if let Some(heading) = text.strip_prefix('[') {
            let heading = heading.strip_suffix(']').ok_or_else(|| {
                refuse(format!("{} is not a heading, such as `[mine:chess]`", quoted(text)))
            })?;
            let (name, parent) = heading.split_once(':').unwrap_or((heading, ""));
            let [name, parent] = [name, parent].map(|word| word.trim_matches(is_blank).to_owned());
            if name.is_empty() {
                return Err(refuse("this variant has no name".into()));
            }
            let parent = Some(parent).filter(|parent| !parent.is_empty());
            sections.push(Section { name, parent, line, is_built_in: false, entries: Vec::new() });
        } else if let Some(section) = sections.last_mut().filter(|_| !text.is_empty()) {
            let (key, value) =
                text.split_once('=').map_or((text, None), |(key, value)| (key, Some(value)));
            let words = |text: &str| {
                text.split(is_blank).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
            };
            section.entries.push(Entry { key: words(key), value: value.map(words), line });
        } else if text.contains('=') {
            return Err(refuse(
                "this option comes before any heading, such as `[mine:chess]`".into(),
            ));
        }
    }
    if sections.is_empty() {
        return Err(Refusal {
            line: None,
            message: "it has no heading, such as `[mine:chess]`".into(),
        });
    }
    Ok(sections)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
