//! Separates comments from code.

use super::grammar::Rule;
use super::parse_all;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::File;
use crate::span::Span;

pub struct Comments<'a> {
    /// Where the file begins among the sources.
    pub start: usize,
    code: String,
    /// Each `///` line with its offset.
    docs: Vec<(usize, &'a str)>,
}

impl<'a> Comments<'a> {
    /// Fails if a comment is never closed, since nothing can be said of the text that it hides.
    pub fn find(file: &'a File, report: &mut Report) -> Option<Self> {
        let text = file.text.as_str();
        let mut comments =
            Self { start: file.start, code: String::with_capacity(text.len()), docs: Vec::new() };
        for pair in parse_all(Rule::comments, text, report)? {
            let start = pair.as_span().start();
            match pair.as_rule() {
                Rule::doc_comment => comments.docs.push((start, &pair.as_str()["///".len()..])),
                Rule::line_comment | Rule::block_comment => {}
                Rule::unclosed_comment => {
                    let span =
                        Span { start: file.start + start, end: file.start + start + "/*".len() };
                    let fault =
                        Diagnostic::new(Code::Syntax, "game", span, "this comment is never closed");
                    report.add(fault.help("end it with `*/`"));
                    return None;
                }
                _ => continue,
            }
            comments.code.push_str(&text[comments.code.len()..start]);
            comments.code.extend(std::iter::repeat_n(' ', pair.as_str().len()));
        }
        comments.code.push_str(&text[comments.code.len()..]);
        Some(comments)
    }

    /// The text with spaces in place of comments, so that offsets are unchanged.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The `///` lines between the declaration at `offset` and whatever comes before it.
    pub fn doc_before(&self, offset: usize) -> String {
        let offset = offset - self.start;
        let gap = self.code[..offset].trim_end().len();
        let first = self.docs.partition_point(|&(start, _)| start < gap);
        let lines = self.docs[first..].iter().take_while(|&&(start, _)| start < offset);
        let lines = lines.map(|(_, line)| line.strip_prefix(' ').unwrap_or(line).trim_end());
        lines.collect::<Vec<_>>().join("\n")
    }
}
