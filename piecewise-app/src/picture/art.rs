//! Marks as SVG, on a square of 100 units.

pub const DOT: &str = r##"<circle cx="50" cy="50" r="14" fill="#1d5a2b" fill-opacity=".55"/>"##;
pub const PALE_DOT: &str = r##"<circle cx="50" cy="50" r="9" fill="#fff" fill-opacity=".3"/>"##;
pub const RING: &str = r##"<circle cx="50" cy="50" r="44" fill="none" stroke="#c03028" stroke-opacity=".75" stroke-width="8"/>"##;
pub const DIAMOND: &str =
    r##"<path d="M50 32 68 50 50 68 32 50z" fill="none" stroke="#1f4f96" stroke-width="6"/>"##;
pub const HALO: &str =
    r##"<circle cx="50" cy="50" r="44" fill="none" stroke="#ffcf4a" stroke-width="6"/>"##;
/// About each cell that shows why the game has ended.
pub const WREATH: &str = r##"<g fill="none"><circle cx="50" cy="50" r="44" stroke="#14301c" stroke-width="11"/><circle cx="50" cy="50" r="44" stroke="#fff" stroke-width="6"/></g>"##;
pub const GRASP: &str = r##"<rect x="4" y="4" width="92" height="92" rx="14" fill="none" stroke="#146c32" stroke-width="7"/>"##;
pub const DUTY: &str = r##"<circle cx="50" cy="50" r="45" fill="none" stroke="#ffcf4a" stroke-width="7" stroke-dasharray="14 9.6"/>"##;
/// Where the latest move has removed a piece.
pub const GONE: &str = r##"<g fill="none" stroke="#3a2a20" stroke-opacity=".6" stroke-width="4"><circle cx="50" cy="50" r="26" stroke-dasharray="8 5.6"/><path d="M40 40 60 60M60 40 40 60"/></g>"##;
/// On a piece that it has changed.
pub const CHANGED: &str = r##"<path d="M4 4H30L4 30z" fill="#e6d23c" stroke="#3a2a20" stroke-width="3" stroke-linejoin="round"/>"##;
pub const ALARM: &str = r##"<circle cx="84" cy="16" r="14" fill="#b01810" stroke="#fff" stroke-width="3"/><path d="M84 8V18M84 23V24" stroke="#fff" stroke-width="5" stroke-linecap="round"/>"##;
pub const BAR: &str = r##"<path d="M37 37 63 63M63 37 37 63" stroke="#b02820" stroke-opacity=".8" stroke-width="7" stroke-linecap="round"/>"##;
/// Marks the latest move, where no arrow does.
pub const CORNERS: &str = r##"<path d="M4 24V4H24M76 4H96V24M96 76V96H76M24 96H4V76" fill="none" stroke="#1f5fb8" stroke-width="6"/>"##;
/// Where the keyboard is.
#[cfg(feature = "gui")]
pub const CURSOR: &str = r##"<g fill="none"><rect x="6" y="6" width="88" height="88" stroke="#111" stroke-width="10"/><rect x="6" y="6" width="88" height="88" stroke="#fff" stroke-width="5" stroke-dasharray="14 8"/></g>"##;
/// A clockwise arrow on a button.
#[cfg(feature = "gui")]
pub const TWIST: &str = r##"<path d="M31 68A26 26 0 1 1 75 44" fill="none" stroke="#fff" stroke-width="9"/><path d="M60 42H90L75 65z" fill="#fff"/>"##;
pub const GLOW: &str = r##"<defs><radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="58">
<stop offset=".25" stop-color="#f01810"/><stop offset="1" stop-color="#f01810" stop-opacity="0"/>
</radialGradient></defs><rect width="100" height="100" fill="url(#glow)"/>"##;

/// The marks of a diagram, and what each means.
pub const KEY: [(&str, &str); 3] =
    [(DOT, "moves here"), (RING, "captures here"), (DIAMOND, "lands here by way of a piece")];

#[derive(Clone, Copy)]
pub struct Arrow {
    ink: &'static str,
    width: f32,
    /// How far short of its cell's middle it stops.
    gap: f32,
}

pub const HINT: Arrow = Arrow { ink: "#2372d9", width: 17.0, gap: 0.0 };
/// For the latest move, whose piece would hide its head.
pub const TRAIL: Arrow = Arrow { ink: "#5a4418", width: 7.0, gap: 36.0 };

/// An arrow through `points`, in the units of its picture, in which a cell is 100 wide.
pub fn arrow(points: &[(f32, f32)], Arrow { ink, width, gap }: Arrow) -> String {
    let &[.., (from_x, from_y), (x, y)] = points else {
        let ring = |&(x, y): &(f32, f32)| {
            format!(
                r#"<circle cx="{x}" cy="{y}" r="30" fill="none" stroke="{ink}" stroke-width="14" opacity=".85"/>"#
            )
        };
        return points.iter().map(ring).collect();
    };
    let length = (x - from_x).hypot(y - from_y).max(1.0);
    let (along, down, head) = ((x - from_x) / length, (y - from_y) / length, 10.0 + width * 0.8);
    let (x, y) = (x - gap * along, y - gap * down);
    let (neck_x, neck_y) = (x - 1.6 * head * along, y - 1.6 * head * down);
    let shaft: Vec<String> =
        points[..points.len() - 1].iter().map(|(x, y)| format!("{x} {y}")).collect();
    let [left, right] =
        [head, -head].map(|side| format!("{} {}", neck_x + side * down, neck_y - side * along));
    format!(
        r#"<path d="M{} {neck_x} {neck_y}" fill="none" stroke="{ink}" stroke-width="{width}" stroke-linejoin="round" opacity=".75"/>
<path d="M{x} {y} {left} {right}z" fill="{ink}" opacity=".75"/>"#,
        shaft.join(" ")
    )
}
