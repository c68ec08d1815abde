//! The `///` comments on blocks and entries, which the rules in words repeat.
//!
//! Those on the game, a player or a piece are Rust documentation too, and the tree has them in place.

use super::comments::Comments;
use super::keys::BlockKind;
use super::outline::{Block, Entry};
use crate::span::Span;

#[derive(Clone, Debug)]
pub struct Remark {
    /// The block that it is on, or in.
    pub kind: BlockKind,
    /// That block's name, if it has one.
    pub owner: String,
    /// The entry's key, in lower case. It is empty for the block's own comment.
    pub key: String,
    /// The entry, or the heading of the block.
    pub span: Span,
    pub text: String,
}

/// Gives each block and entry of one file the comment before it.
pub fn attach(blocks: &mut [Block], comments: &Comments) {
    for block in blocks {
        if matches!(
            block.kind,
            BlockKind::Phase | BlockKind::Option | BlockKind::Opening | BlockKind::Turn
        ) {
            block.doc = comments.doc_before(block.keyword.start);
        }
        for entry in &mut block.entries {
            entry.doc = comments.doc_before(entry.key.span.start);
        }
        attach(&mut block.children, comments);
    }
}

pub fn collect(blocks: &[Block]) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for block in blocks {
        let remark = |key: &str, span: Span, text: &String| Remark {
            key: key.to_lowercase(),
            kind: block.kind,
            owner: block.name.as_ref().map(|name| name.value.clone()).unwrap_or_default(),
            span,
            text: text.clone(),
        };
        let of_entry = |entry: &Entry, text| {
            remark(
                &entry.key.text,
                entry.key.span.to(entry.value.last().unwrap_or(&entry.key).span),
                text,
            )
        };
        if !block.doc.is_empty() && !matches!(block.kind, BlockKind::Piece | BlockKind::Player) {
            let last = block.name.as_ref().map_or(block.keyword, |name| name.span);
            remarks.push(match &block.entries[..] {
                // A block of one entry is often written on one line.
                [only] if block.name.is_none() && block.children.is_empty() => {
                    of_entry(only, &block.doc)
                }
                _ => remark("", block.keyword.to(last), &block.doc),
            });
        }
        remarks.extend(
            block
                .entries
                .iter()
                .filter(|entry| !entry.doc.is_empty())
                .map(|entry| of_entry(entry, &entry.doc)),
        );
        remarks.extend(collect(&block.children));
    }
    remarks
}
