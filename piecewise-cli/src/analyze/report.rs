//! Findings as text and as JSON.

use piecewise_runtime::notation::printable;
use serde_json::{Value, json};

use super::findings::{Bar, Findings, PieceUse, Share};

const LONGEST_BAR: f64 = 30.0;

pub fn text(findings: &Findings) -> Vec<String> {
    let Findings { game, mean_length, mean_branching, .. } = findings;
    let sections = [
        ("Results, with 95% confidence intervals".into(), shares(&findings.results, true)),
        ("How games ended".into(), shares(&findings.endings, false)),
        (
            format!("Length: {mean_length:.1} moves on average"),
            chart(&findings.lengths, |share| format!("{:.1}%", 100.0 * share)),
        ),
        (
            format!("Branching: {mean_branching:.1} legal moves on average, by move"),
            chart(&findings.branching, |mean| format!("{mean:.1}")),
        ),
        (
            format!("Pieces: a {}, and counts for an average game", findings.valuation()),
            pieces(&findings.pieces),
        ),
        ("Never came into play".into(), findings.unused.clone()),
    ];
    let mut lines = vec![format!("{game}: {}", findings.method())];
    for (heading, body) in sections.into_iter().filter(|(_, body)| !body.is_empty()) {
        lines.extend([String::new(), heading]);
        lines.extend(body.iter().map(|line| format!("  {}", printable(line.trim_end()))));
    }
    lines
}

fn widest<'a>(labels: impl Iterator<Item = &'a String>) -> usize {
    labels.map(|label| label.chars().count()).max().unwrap_or(0)
}

fn shares(shares: &[Share], has_intervals: bool) -> Vec<String> {
    let width = widest(shares.iter().map(|share| &share.label));
    let line = |Share { label, fraction: share, interval: [least, most], .. }: &Share| {
        let interval =
            has_intervals.then(|| format!("({:.1}% to {:.1}%)", 100.0 * least, 100.0 * most));
        format!("{label:width$}  {:5.1}%  {}", 100.0 * share, interval.unwrap_or_default())
    };
    shares.iter().map(line).collect()
}

fn chart(bars: &[Bar], figure: fn(f64) -> String) -> Vec<String> {
    let labels: Vec<String> = bars.iter().map(Bar::label).collect();
    let (width, highest) =
        (widest(labels.iter()), bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max));
    #[expect(clippy::cast_sign_loss, reason = "no value is negative")]
    let length = |value: f64| (value / highest * LONGEST_BAR).round() as usize;
    (labels.iter().zip(bars))
        .map(|(label, bar)| {
            format!("{label:>width$}  {:>6}  {}", figure(bar.value), "#".repeat(length(bar.value)))
        })
        .collect()
}

fn pieces(pieces: &[PieceUse]) -> Vec<String> {
    let width = widest(pieces.iter().map(|piece| &piece.name));
    let line = |PieceUse { name, value, moves, captures, losses, .. }: &PieceUse| {
        let value = value.map_or("-".into(), |value| format!("{value:.1}"));
        format!("{name:width$}  {value:>5}  {moves:6.1}  {captures:8.1}  {losses:5.1}")
    };
    [format!("{:width$}  value   moves  captures   lost", "")]
        .into_iter()
        .chain(pieces.iter().map(line))
        .collect()
}

pub fn json(findings: &Findings) -> Value {
    let shares = |shares: &[Share]| -> Value {
        shares.iter().map(|share| json!({ "label": share.label, "games": share.count, "share": share.fraction, "interval": share.interval })).collect()
    };
    let bars = |mean: f64, bars: &[Bar]| {
        let bars: Value = bars.iter().map(|bar| json!({ "first": bar.moves.start(), "last": bar.moves.end(), "value": bar.value })).collect();
        json!({ "mean": mean, "bars": bars })
    };
    let piece = |piece: &PieceUse| json!({ "name": piece.name, "value": piece.value, "moves": piece.moves, "captures": piece.captures, "lost": piece.losses });
    json!({
        "game": findings.game,
        "games": findings.games,
        "level": findings.level,
        "seed": findings.seed,
        "results": shares(&findings.results),
        "endings": shares(&findings.endings),
        "length": bars(findings.mean_length, &findings.lengths),
        "branching": bars(findings.mean_branching, &findings.branching),
        "pieces": findings.pieces.iter().map(piece).collect::<Value>(),
        "values_are_learned": findings.has_learned_values,
        "unused": findings.unused,
    })
}
