//! `piecewise! { game Name { … } }`: rebuilds the text from its tokens, remembering where each was.

use piecewise_compiler::{Compilation, Style};
use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use quote::quote;
use syn::LitStr;

use crate::{folders, include, report};

pub fn expand(input: TokenStream, facade: &TokenStream) -> TokenStream {
    let mut text = Text::default();
    text.push_all(input);
    let start = text.span_at(0);
    // The first words, as in `game Name`, tell which source file this is.
    let heading: Vec<&str> = text.text.split_whitespace().take(2).collect();
    let folders = folders::around(start, &heading.join(" "));
    let place = folders.first().map(|folder| folder.join("(inline)"));
    let compilation = Compilation::of_text_at("", &text.text, place.as_deref());
    let diagnostics = compilation.diagnostics().iter().map(|diagnostic| {
        let Some(span) = diagnostic.span else {
            return report::diagnostic(
                diagnostic,
                Span::call_site(),
                &compilation.render(diagnostic, Style::Inline),
            );
        };
        if span.start > text.text.len() {
            // The fault is in a file that this game extends.
            return report::diagnostic(
                diagnostic,
                start,
                &compilation.render(diagnostic, Style::Included),
            );
        }
        let [first, last] = [span.start, span.end.saturating_sub(1).max(span.start)]
            .map(|offset| text.span_at(offset));
        let message =
            compilation.render(diagnostic, Style::Inline) + &text.pointer(span).unwrap_or_default();
        if diagnostic.is_error() {
            report::error_between(first, last, &message)
        } else {
            report::diagnostic(diagnostic, first, &message)
        }
    });
    let (tracking, items) = (include::tracking(&compilation), compilation.emit(facade));
    quote!(#tracking #(#diagnostics)* #items)
}

#[derive(Default)]
struct Text {
    text: String,
    /// Each token's offset in the text, in order.
    tokens: Vec<(usize, Span)>,
}

impl Text {
    fn span_at(&self, offset: usize) -> Span {
        let after = self.tokens.partition_point(|&(start, _)| start <= offset);
        self.tokens[..after].last().map_or_else(Span::call_site, |&(_, span)| span)
    }

    /// Points into a string, which stable rustc can only underline whole.
    fn pointer(&self, span: piecewise_compiler::Span) -> Option<String> {
        let after = self.tokens.partition_point(|&(start, _)| start <= span.start);
        let start = self.tokens[..after].last()?.0;
        let token = self.text[start..self.tokens.get(after)?.0].trim_end();
        let width = |range| self.text.get(range).map_or(0, |text: &str| text.chars().count());
        let (indent, carets) =
            (" ".repeat(width(start..span.start)), "^".repeat(width(span.start..span.end).max(1)));
        (token.starts_with('"') && span.start > start && !token.contains(char::is_control))
            .then(|| format!("\n  {token}\n  {indent}{carets}"))
    }

    fn push(&mut self, text: &str, span: Span) {
        self.tokens.push((self.text.len(), span));
        self.text.push_str(text);
    }

    fn push_all(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Group(group) => self.push_group(&group),
                TokenTree::Punct(mark) => {
                    if let (Some(doc), '#') = (tokens.peek().and_then(doc_comment), mark.as_char())
                    {
                        tokens.next();
                        for line in doc.split('\n') {
                            self.push(&format!("///{line}\n"), mark.span());
                        }
                        continue;
                    }
                    self.push(&mark.to_string(), mark.span());
                    // `..` and `->` are two tokens each, and so is `-1`.
                    if mark.spacing() == Spacing::Joint || mark.as_char() == '-' {
                        continue;
                    }
                }
                TokenTree::Ident(word) => {
                    self.push(word.to_string().trim_start_matches("r#"), word.span());
                }
                TokenTree::Literal(literal) => match syn::parse2::<LitStr>(quote!(#literal)) {
                    Ok(string) => {
                        let escaped = string.value().replace('\\', "\\\\").replace('"', "\\\"");
                        self.push(&format!("\"{escaped}\""), literal.span());
                    }
                    Err(_) => self.push(&literal.to_string(), literal.span()),
                },
            }
            self.text.push(' ');
        }
    }

    fn push_group(&mut self, group: &Group) {
        let (open, close) = match group.delimiter() {
            Delimiter::Brace => ("{ ", "}"),
            Delimiter::Bracket => ("[ ", "]"),
            Delimiter::Parenthesis => ("( ", ")"),
            Delimiter::None => ("", ""),
        };
        self.push(open, group.span_open());
        self.push_all(group.stream());
        self.push(close, group.span_close());
    }
}

/// The text of `[doc = "…"]`, which is how a `///` comment reaches a macro.
fn doc_comment(token: &TokenTree) -> Option<String> {
    let TokenTree::Group(group) = token else { return None };
    match group.stream().into_iter().collect::<Vec<_>>().as_slice() {
        [TokenTree::Ident(name), TokenTree::Punct(_), text] if name == "doc" => {
            syn::parse2::<LitStr>(quote!(#text)).ok().map(|text| text.value())
        }
        _ => None,
    }
}
