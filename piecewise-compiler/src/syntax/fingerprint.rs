//! A number that tells one set of rules from another. Saved games hold it, so it must not change.

use std::hash::Hasher;

use piecewise_runtime::engine::Mixer;

use super::grammar::Rule;

use super::outline::{Block, Outline};

/// Keys that make no difference to play.
const COSMETIC: [&str; 6] = ["allow", "color", "image", "labels", "standard", "variant"];

/// A hash of the entries' words, whatever their layout and the order of blocks.
pub fn of(outline: &Outline) -> u64 {
    let mut blocks: Vec<String> =
        outline.blocks.iter().filter(|block| !block.kind.is_cosmetic()).map(words).collect();
    blocks.retain(|words| !words.is_empty());
    blocks.sort();
    let mut mixer = Mixer::default();
    mixer.write(blocks.concat().as_bytes());
    mixer.finish()
}

fn words(block: &Block) -> String {
    let mut words = block.name.as_ref().map(|name| name.value.clone() + "{").unwrap_or_default();
    let entries =
        block.entries.iter().filter(|entry| !COSMETIC.iter().any(|key| entry.has_key(key)));
    for entry in entries {
        for token in std::iter::once(&entry.key).chain(&entry.value) {
            if token.rule == Rule::text {
                words.extend(token.text.chars().filter(|&next| !"\"“”„\u{fe0f}".contains(next)));
            } else {
                words.push_str(&token.text.to_lowercase().replace('×', "x").replace('→', "->"));
            }
        }
        words.push(';');
    }
    words.retain(|character| !character.is_whitespace());
    words + &block.children.iter().map(self::words).collect::<String>()
}
