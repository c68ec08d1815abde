//! The rules in words leave nothing out, and an author's text stays text.

use std::collections::BTreeSet;

use piecewise_app::{AnyGame, document};
use piecewise_compiler::{BUNDLED, Compilation, FAMILIES, Loaded};
use piecewise_quick_tests::{bundled_text, cases, entries, load};
use piecewise_runtime::Game;
use piecewise_runtime::rulebook::{Passage, Topic};

use crate::assert_holds;

fn written_games() -> impl Iterator<Item = (String, String)> {
    BUNDLED.iter().map(|&(stem, text)| (stem.into(), text.into())).chain(cases::all())
}

/// Machine-made games, which between them have every clause of the language.
fn made_games(count: u64) -> impl Iterator<Item = (String, Compilation)> {
    (0..count).filter_map(|seed| {
        let texts = (0..20).map(|attempt| piecewise_maker::mixed::game(seed, attempt));
        texts
            .map(|text| (text.clone(), Compilation::of_text("made.game", &text)))
            .find(|(_, made)| !made.has_errors())
    })
}

fn book(start: &Loaded) -> Vec<Passage> {
    start.description().rulebook.to_vec()
}

fn text_of(rules: &str) -> String {
    document::rules(&AnyGame::new(load(rules)))
        .to_text()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn taking_out_any_line_changes_the_words_or_the_pictured_start() {
    let mut silent = BTreeSet::new();
    for (name, text) in written_games() {
        let told = |start: &Loaded| (book(start), start.position());
        let whole = told(&load(&text));
        for entry in entries(&text) {
            let rest =
                Compilation::of_text(&name, &[&text[..entry.start], &text[entry.end..]].concat());
            if rest.load().is_some_and(|rest| told(&rest) == whole) {
                silent.insert(text[entry].to_owned());
            }
        }
    }
    // These say what would hold anyway, or only quieten a warning.
    silent.retain(|line| !["turn_order:", "allow:"].iter().any(|key| line.starts_with(key)));
    let defaults = [
        "gravity: down",
        "promote: back_rank -> own piece not P not royal",
        "promotion: when_stopped",
    ];
    assert_eq!(Vec::from_iter(silent), defaults);
}

#[test]
fn every_clause_of_the_language_has_english_and_every_limit_can_be_lifted() {
    for (text, made) in made_games(120) {
        let (passages, lift) = (book(&made.load().unwrap()), made.lifter());
        for Passage { name, text: words, topic, .. } in &passages {
            let faults =
                ["  ", " ,", " .", "..", "()", "“”", "_", "->", " a a ", " a an ", " is is "];
            assert!(
                (words.ends_with('.') || words.is_empty() && !name.is_empty())
                    && !faults.iter().any(|fault| words.contains(fault)),
                "{words}\n{text}"
            );
            if let &Topic::Restriction(limit) = topic {
                assert!(lift(limit).is_some(), "{limit:?} in {text}");
            }
        }
    }
}

#[test]
fn every_comment_is_repeated() {
    for (name, text) in written_games() {
        let all: Vec<String> =
            book(&load(&text)).into_iter().map(|passage| passage.text.into()).collect();
        for comment in text.lines().filter_map(|line| line.trim().strip_prefix("/// ")) {
            assert!(all.iter().any(|passage| passage.contains(comment)), "{name}: {comment}");
        }
    }
}

#[test]
fn the_rules_of_brandubh_and_shogi_read_as_a_player_would_put_them() {
    let brandubh = text_of(bundled_text("brandubh"));
    for part in [
        "The king has escaped: You win if, after your move, a King is on a corner.",
        "This region is d4.",
        "must end on a cell that is neither in the region “throne” nor on a corner.",
        "4 o o o W o o o",
        "the same position for the 3rd time",
    ] {
        assert_holds(&brandubh, part);
    }
    let shogi = text_of(bundled_text("shogi"));
    for part in [
        "may promote to a Tokin. It must promote on the far rank.",
        "That move may not give checkmate.",
        "goes to the hand as a Rook",
    ] {
        assert_holds(&shogi, part);
    }
}

#[test]
fn an_authors_text_stays_text_in_html_and_markdown() {
    let rules = bundled_text("tictactoe")
        .replace("Three in a line on", "<script>alert(1)</script> [x](y) & \u{1b}[31m *on*")
        .replace("piece Mark {", "piece Mark { symbol: \"<\" image: letter ");
    let rules = document::rules(&AnyGame::new(load(&rules)));
    let (html, markdown) = (rules.to_html(), rules.to_markdown());
    assert_holds(&html, "&lt;script&gt;alert(1)&lt;/script&gt; [x](y) &amp; ");
    assert_holds(&html, "\">&lt;</text>");
    assert_holds(&markdown, r"\<script\>alert(1)\</script\> \[x\](y) \&");
    assert!(!html.contains("<script") && !html.contains("http"));
    assert!([html, markdown, rules.to_text()].iter().all(|text| !text.contains('\u{1b}')));
}

#[test]
fn every_bundled_game_is_in_one_family() {
    let mut listed: Vec<&str> =
        FAMILIES.iter().flat_map(|(_, stems)| stems.iter().copied()).collect();
    let mut bundled: Vec<&str> = BUNDLED.iter().map(|&(stem, _)| stem).collect();
    listed.sort_unstable();
    bundled.sort_unstable();
    assert_eq!(listed, bundled);
}

#[test]
fn effects_goals_cells_and_diagrams_are_not_misstated() {
    let rules = "game Odd {
        board { size: 4x4 }
        players { player A { forward: up } player B { forward: down } }
        counters { coins: 1 of 0..5 }
        piece Man { moves: \"1>\"  immune_to: Rook }
        piece Rook { moves: \"n+\" }
        setup { position: \"mr2/4/4/MR2\" }
        turn {
            phase Main { play: own piece }
            phase Tax {
                /// Only the rich pay.
                if: own coins > 0
                do: subtract 1 from own coins if any own Man on b2
                do: add 2 to enemy coins
            }
        }
        win_condition {
            when: own Man is on ranks 2..4 -> win
            when: any own Rook on d4 -> win
            when: any own Rook on d3 and any own Man on d4 -> win
            no_moves_left: opponent -> win
        }
    }";
    let text = text_of(rules);
    assert_holds(
        &text,
        "- Tax: Only the rich pay. This happens only if the player has any coins. - If the player has a Man on (2 1):",
    );
    assert_holds(&text, "a way to win names: (1 3) and (0 3).");
    assert_holds(&text, "2 * R * *");
}
