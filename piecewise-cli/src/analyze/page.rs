//! Findings as one page of HTML, with plots.

use std::fmt::Write;

use piecewise::Game;
use piecewise_app::document::html::{escaped, page};
use piecewise_app::{AnyGame, Gallery, Scene};
use piecewise_runtime::notation::{cell_label, in_words};

use super::findings::{Bar, Findings, PieceUse, Share};

const INK: &str = "#3f7cc4";
const HEAT: [u8; 3] = [0xb0, 0x10, 0x30];

pub fn html(findings: &Findings, start: &AnyGame) -> String {
    let Findings { mean_length, mean_branching, .. } = findings;
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let unused: Vec<String> =
        findings.unused.iter().map(|text| format!("<li>{}", escaped(text))).collect();
    let sections = [
        (
            "Results by side",
            "The lines are 95% confidence intervals.".into(),
            shares(&findings.results),
        ),
        ("How games ended", String::new(), shares(&findings.endings)),
        (
            "Lengths",
            format!("A game has {mean_length:.1} moves on average."),
            columns(&findings.lengths, percent),
        ),
        (
            "Branching",
            format!(
                "A position has {mean_branching:.1} legal moves on average. The plot has them by move."
            ),
            columns(&findings.branching, |mean| format!("{mean:.1}")),
        ),
        (
            "Pieces",
            format!("A {}, and counts for an average game.", findings.valuation()),
            table(&findings.pieces),
        ),
        (
            "Where pieces go",
            "The darker a cell, the more often a move of that piece ends there.".into(),
            maps(findings, start),
        ),
        (
            "Never came into play",
            String::new(),
            if unused.is_empty() {
                "<p>Everything did.</p>".into()
            } else {
                format!("<ul>{}</ul>", unused.concat())
            },
        ),
    ];
    let sections = sections
        .map(|(heading, text, plot)| format!("<h2>{heading}</h2>\n<p>{text}</p>\n{plot}\n"));
    page(
        &format!("An analysis of {}", in_words(&findings.game)),
        &format!("<p>{}.</p>\n{}", findings.method(), sections.concat()),
    )
}

fn shares(shares: &[Share]) -> String {
    let row = |Share { label, fraction, interval, .. }: &Share| {
        let ([least, most], width) = (interval.map(|end| 400.0 * end), 400.0 * fraction);
        format!(
            r##"<tr><td>{}<td>{:.1}%<td><svg width="402" height="20" viewBox="-1 0 402 20"><rect width="400" height="20" fill="#eee8dc"/><rect width="{width:.1}" height="20" fill="{INK}"/><path d="M{least:.1} 5v10m0-5H{most:.1}m0-5v10" fill="none" stroke="#111" stroke-width="1.5"/></svg>"##,
            escaped(label),
            100.0 * fraction
        )
    };
    format!("<table>{}</table>", shares.iter().map(row).collect::<Vec<_>>().join("\n"))
}

fn columns(bars: &[Bar], figure: fn(f64) -> String) -> String {
    let highest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
    let mut plot = String::from(
        r#"<svg width="680" height="230" viewBox="0 0 680 230" font-size="14" text-anchor="middle">"#,
    );
    for (middle, bar) in (42..).step_by(85).zip(bars) {
        let height = 180.0 * bar.value / highest;
        let _ = write!(
            plot,
            r#"<g transform="translate({middle} 205)"><rect x="-36" y="-{height:.1}" width="72" height="{height:.1}" fill="{INK}"/><text y="-{:.1}">{}</text><text y="18">{}</text></g>"#,
            height + 6.0,
            figure(bar.value),
            bar.label()
        );
    }
    plot + "</svg>"
}

fn table(pieces: &[PieceUse]) -> String {
    let row = |PieceUse { name, value, moves, captures, losses, .. }: &PieceUse| {
        let value = value.map(|value| format!("{value:.1}")).unwrap_or_default();
        format!(
            "<tr><td>{}<td>{value}<td>{moves:.1}<td>{captures:.1}<td>{losses:.1}",
            escaped(&in_words(name))
        )
    };
    format!(
        "<table><tr><th><th>value<th>moves<th>captures<th>lost\n{}</table>",
        pieces.iter().map(row).collect::<Vec<_>>().join("\n")
    )
}

fn maps(findings: &Findings, start: &AnyGame) -> String {
    let (game, mut scene) = (start.description(), Scene::of(start));
    scene.snapshot.cells.fill(None);
    let (mut gallery, mut figures) = (Gallery::new(game), String::new());
    for PieceUse { name, landings, .. } in findings.pieces.iter().filter(|piece| piece.moves > 0.0)
    {
        let Some(&(favourite, most)) =
            landings.iter().max_by(|one, other| one.1.total_cmp(&other.1))
        else {
            continue;
        };
        let wash = |cell| {
            landings
                .iter()
                .find(|landing| landing.0 == cell)
                .map(|landing| (HEAT, 0.9 * landing.1 / most))
        };
        let (name, cell) = (in_words(name), cell_label(game.board(), favourite));
        let map = gallery.heat_map(&scene, 240, &name, wash);
        let _ = writeln!(
            figures,
            "<figure>{map}<figcaption>{}: most to {cell}</figcaption></figure>",
            escaped(&name)
        );
    }
    figures + &gallery.definitions()
}
