//! The author's `///` comments as Rust documentation.

use piecewise_runtime::notation::printable;

use crate::rules::Rules;

pub fn game(rules: &Rules) -> String {
    let own = format!("A position of `{}`. Its methods come from `piecewise::Game`.", rules.name);
    if rules.doc.is_empty() { own } else { format!("{}\n\n{own}", without_tests(&rules.doc)) }
}

pub fn variant(noun: &str, name: &str, doc: &str) -> String {
    if doc.is_empty() { format!("The {noun} `{name}`.") } else { without_tests(doc) }
}

/// Marks every block of code as text. Otherwise rustdoc would run a diagram as a test.
fn without_tests(doc: &str) -> String {
    const OPEN: &str = "````text";
    const CLOSE: &str = "````";
    let mut lines = Vec::new();
    let (mut is_fenced, mut is_open) = (false, false);
    for line in doc.lines().map(|line| printable(&line.replace('\t', "    "))) {
        let is_fence = line.contains("```") || line.contains("~~~");
        is_fenced ^= is_fence;
        let is_code = is_fenced || line.contains("    ");
        if is_code != is_open {
            lines.push(if is_code { OPEN } else { CLOSE }.to_owned());
            is_open = is_code;
        }
        let rest = line.trim_start().trim_start_matches(['`', '~']);
        if !is_fence || rest.len() == line.trim_start().len() || rest.contains(' ') {
            let line = line.replace("```", "'''").replace("~~~", "---");
            // HTML could hide a fence, and brackets would be taken for links.
            lines.push(if is_code {
                line
            } else {
                line.replace('<', "&lt;").replace('[', "&#91;")
            });
        }
    }
    lines.extend(is_open.then(|| CLOSE.to_owned()));
    lines.join("\n")
}

#[test]
fn blocks_of_code_become_text() {
    assert_eq!(without_tests("Plain.\n\n*Still* plain."), "Plain.\n\n*Still* plain.");
    assert_eq!(without_tests("A:\n\n    x . o\nB"), "A:\n\n````text\n    x . o\n````\nB");
    assert_eq!(without_tests("```rust\nx . o\n```\nB"), "````text\nx . o\n````\nB");
    assert_eq!(without_tests("~~~\nnever closed"), "````text\nnever closed\n````");
}

#[test]
fn html_links_and_escape_codes_become_text() {
    assert_eq!(without_tests("<div>\n```\n<x>\n```"), "&lt;div>\n````text\n<x>\n````");
    assert_eq!(without_tests("c[P] \x1b]0;x"), "c&#91;P] \\u{1b}]0;x");
}
