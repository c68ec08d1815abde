//! Pieces and marks as SVG, on a square of 100 units. No text of a user's is ever part of it.

use super::lettering;
use super::theme::{BLACK, WHITE, blend, hex, is_dark};
use piecewise_runtime::facts::{Figure, Look};

pub(super) const DOT: &str =
    r##"<circle cx="50" cy="50" r="14" fill="#1d5a2b" fill-opacity=".55"/>"##;
pub(super) const PALE_DOT: &str =
    r##"<circle cx="50" cy="50" r="9" fill="#fff" fill-opacity=".3"/>"##;
pub(super) const RING: &str = r##"<circle cx="50" cy="50" r="44" fill="none" stroke="#c03028" stroke-opacity=".75" stroke-width="8"/>"##;
pub(super) const DIAMOND: &str =
    r##"<path d="M50 32 68 50 50 68 32 50z" fill="none" stroke="#1f4f96" stroke-width="6"/>"##;
pub(super) const HALO: &str =
    r##"<circle cx="50" cy="50" r="44" fill="none" stroke="#ffcf4a" stroke-width="6"/>"##;
pub(super) const WREATH: &str =
    r##"<circle cx="50" cy="50" r="44" fill="none" stroke="#fff" stroke-width="8"/>"##;
pub(super) const GLOW: &str = r##"<defs><radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="58">
<stop offset=".25" stop-color="#f01810"/><stop offset="1" stop-color="#f01810" stop-opacity="0"/>
</radialGradient></defs><rect width="100" height="100" fill="url(#glow)"/>"##;

const BASE: &str =
    r#"<path d="M24 89h52a3 3 0 0 0 3-3v-3a6 6 0 0 0-6-6H27a6 6 0 0 0-6 6v3a3 3 0 0 0 3 3z"/>"#;
const PAWN: &str = r#"<path d="M33 78C41 70 44 60 44 50H56C56 60 59 70 67 78z"/>
<circle cx="50" cy="33" r="12.5"/><rect x="36" y="43.5" width="28" height="7.5" rx="3.7"/>
<path d="M29 89h42a3 3 0 0 0 3-3v-3a6 6 0 0 0-6-6H32a6 6 0 0 0-6 6v3a3 3 0 0 0 3 3z"/>"#;
const ROOK: &str = r#"<path d="M33 72 36 39H64L67 72z"/><path d="M27 17h10v8h8v-8h10v8h8v-8h10v16l-8 7H35l-8-7z"/>
<rect x="28" y="69" width="44" height="9" rx="3"/>"#;
const BISHOP: &str = r#"<path d="M33 78C40 73 43 68 43 61H57C57 68 60 73 67 78z"/><circle cx="50" cy="15" r="5"/>
<path d="M50 19C61 27 68 36 67.5 45C67 51 64 55 60 58H40C36 55 33 51 32.5 45C32 36 39 27 50 19z"/>
<rect x="34" y="56.5" width="32" height="7.5" rx="3.7"/>"#;
const KNIGHT: &str = r#"<path d="M30 78C30 66 40 60 46 52C48 49 48 47 47.5 45C43 48 39 49 35.5 51C32 53 31.5 58 27 58
C22 58 16 54 16.5 48.5C17 45 25 35 29 29C31 26 34 23.5 37 22.5L37 12 45.5 20 51 11.5 54.5 21C72 25 78 47 74 78z"/>"#;
const QUEEN: &str = r#"<path d="M30 70 16 31 33.5 51 32 23 44.5 48 50 19 55.5 48 68 23 66.5 51 84 31 70 70z"/>
<circle cx="16" cy="29" r="4.7"/><circle cx="32" cy="20" r="4.7"/><circle cx="50" cy="16" r="4.7"/>
<circle cx="68" cy="20" r="4.7"/><circle cx="84" cy="29" r="4.7"/><rect x="27" y="68" width="46" height="10" rx="3"/>"#;
const KING: &str = r#"<path d="M46.5 7h7v6h6v7h-6v11h-7V20h-6v-7h6z"/>
<path d="M50 28C58 28 61 35 58 44L50 60 42 44C39 35 42 28 50 28z"/>
<path d="M30 70C27 61 15 57 15 46C15 34 33 30 43.5 44C47 48.5 49 53 50 58C51 53 53 48.5 56.5 44
C67 30 85 34 85 46C85 57 73 61 70 70z"/><rect x="27" y="68" width="46" height="10" rx="3"/>"#;
const CROWN: &str = "M35 63 31 39 41.5 48 50 33 58.5 48 69 39 65 63z";

/// The drawing of a piece. A picture that cannot be shown becomes a lettered token.
pub(super) fn piece(look: Look, symbol: &str) -> String {
    let colour = look.colour;
    let is_dark = is_dark(colour);
    let [light, shade] =
        [blend(colour, WHITE, if is_dark { 20 } else { 35 }), blend(colour, BLACK, 17)].map(hex);
    let outline = hex(blend(colour, BLACK, 80));
    let detail = hex(if is_dark { blend(colour, WHITE, 72) } else { blend(colour, BLACK, 80) });
    let groove = hex(if is_dark { blend(colour, WHITE, 28) } else { blend(colour, BLACK, 24) });
    let solid = |shapes: &str| {
        format!(
            r#"<defs><linearGradient id="body" gradientUnits="userSpaceOnUse" x1="25" y1="15" x2="80" y2="90">
<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{shade}"/></linearGradient></defs>
<g fill="url(#body)" stroke="{outline}" stroke-width="2.6" stroke-linejoin="round">{shapes}</g>"#
        )
    };
    let stroke = |path: &str, ink: &str, width: f32| {
        format!(
            r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{width}" stroke-linecap="round"/>"#
        )
    };
    let man =
        |body: &str, details: &str| solid(&[body, BASE].concat()) + &stroke(details, &detail, 2.2);
    let disc = |radius: u8| {
        let shadow = r#"<circle cx="51" cy="53" r="40" fill-opacity=".3"/>"#;
        let ring = format!(
            r#"<circle cx="50" cy="50" r="{radius}" fill="none" stroke="{groove}" stroke-width="2.2"/>"#
        );
        [shadow, &solid(r#"<circle cx="50" cy="50" r="39"/>"#), &ring].concat()
    };
    match look.figure {
        Figure::King => man(KING, "M50 58V64M33 73H67"),
        Figure::Queen => man(QUEEN, "M33 62Q50 56 67 62M33 73H67"),
        Figure::Rook => man(ROOK, "M33 33H67"),
        Figure::Bishop => man(BISHOP, "M56 31 48 44"),
        Figure::Knight => man(KNIGHT, "M57 29C66 35 69 51 68 70M35 34 37.5 32M22.5 49.5 23.5 48"),
        Figure::Pawn => solid(PAWN),
        Figure::Disc => disc(29),
        Figure::Crowned => {
            disc(31)
                + &format!(
                    r##"<path d="{CROWN}" fill="#f5c63c" stroke="#5c4208" stroke-width="2" stroke-linejoin="round"/>"##
                )
        }
        Figure::Cross => stroke("M27 27 73 73M73 27 27 73", &hex(colour), 12.0),
        Figure::Nought => {
            format!(
                r#"<circle cx="50" cy="50" r="26" fill="none" stroke="{}" stroke-width="11.5"/>"#,
                hex(colour)
            )
        }
        Figure::Letter | Figure::Picture(_) => {
            let ink =
                hex(if is_dark { blend(colour, WHITE, 92) } else { blend(colour, BLACK, 85) });
            disc(33) + &lettering::outlines(symbol, &ink).unwrap_or_default()
        }
    }
}

/// An arrow through `points`, in the units of its picture, in which a cell is 100 wide.
pub(super) fn arrow(points: &[(f32, f32)]) -> String {
    const INK: &str = "#2372d9";
    let &[.., (from_x, from_y), (x, y)] = points else {
        let ring = |&(x, y): &(f32, f32)| {
            format!(
                r#"<circle cx="{x}" cy="{y}" r="36" fill="none" stroke="{INK}" stroke-width="11" opacity=".85"/>"#
            )
        };
        return points.iter().map(ring).collect();
    };
    let length = (x - from_x).hypot(y - from_y).max(1.0);
    let (along, down) = ((x - from_x) / length, (y - from_y) / length);
    let (neck_x, neck_y) = (x - 38.0 * along, y - 38.0 * down);
    let shaft: Vec<String> =
        points[..points.len() - 1].iter().map(|(x, y)| format!("{x} {y}")).collect();
    let [left, right] =
        [24.0, -24.0].map(|side| format!("{} {}", neck_x + side * down, neck_y - side * along));
    format!(
        r#"<path d="M{} {neck_x} {neck_y}" fill="none" stroke="{INK}" stroke-width="17" stroke-linejoin="round" opacity=".8"/>
<path d="M{x} {y} {left} {right}z" fill="{INK}" opacity=".8"/>"#,
        shaft.join(" ")
    )
}
