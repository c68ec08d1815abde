//! Pieces as SVG, on a square of 100 units.

use super::theme::{BLACK, WHITE, blend, hex, is_dark};
use crate::view::View;
use crate::view::colour::lightness;
use piecewise_runtime::Description;
use piecewise_runtime::facts::{Facing, Figure, Look, Occupant, Rgb};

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
const DUCK: &str = r#"<path d="M14 50C22 56 34 56 47 52C42 47 40 42 40 35A18 18 0 0 1 76 35C76 42 73 47 69 51
C78 55 82 61 82 68C82 80 70 87 50 87C28 87 14 74 14 50z"/>"#;
const BILL: &str = r##"<path d="M73 33C80 34 86 35 92 34C91 42 82 46 72 44z" fill="#ee7a22" stroke="#5c2c08" stroke-width="2.2" stroke-linejoin="round"/>"##;
const WEDGE: &str = r#"<path d="M50 4 75 19 87 93H13L25 19z"/>"#;

const BOXWOOD: Rgb = [0xf0, 0xc0, 0x6c];
const IVORY: Rgb = [0xfb, 0xee, 0xd0];
const PROMOTED: Rgb = [0xc4, 0x1a, 0x14];

/// Colours that are nearer than this in lightness may look alike.
const DISTINCT_LIGHTNESS: u16 = 700;
/// One for each player, about the origin.
const EMBLEMS: [&str; 8] = [
    "M-10 0H10V4H-10z",
    "M0-10A10 10 0 0 0 0 10 10 10 0 0 0 0-10z",
    "M0-11 11 8H-11z",
    "M-9-9H9V9H-9z",
    "M-4-11H4V-4H11V4H4V11H-4V4H-11V-4H-4z",
    "M0-12 10 0 0 12-10 0z",
    "M-4-11H4V11H-4z",
    "M-11-8H11L0 11z",
];

/// The box that text fills.
#[derive(Clone, Copy)]
pub struct Frame {
    pub middle: (f32, f32),
    pub width: f32,
    pub height: f32,
}

/// Writes a user's text in some ink, in such a way that it stays text.
pub type Lettering<'a> = &'a dyn Fn(&str, &str, Frame) -> String;

/// All that the drawing of a piece depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Portrait {
    look: Look,
    symbol: String,
    pub glyph: Option<char>,
    /// How far its owner's forward is from straight up, clockwise.
    degrees: u16,
    /// Whether no other player faces that way, so that pointing tells whose it is.
    points_alone: bool,
    is_promoted: bool,
    /// Whether an earlier type is drawn the same, so that this one needs its symbol.
    has_twin: bool,
    /// Its owner, if an earlier player's pieces differ from it by little but hue.
    emblem: Option<u8>,
}

impl Portrait {
    pub fn new(game: &Description, of: Occupant, is_flipped: bool, has_glyphs: bool) -> Self {
        let (info, look) = (&game.pieces[usize::from(of.piece)], game.look(of));
        let is_like_earlier = |player: u8| {
            let other = game.look(Occupant { player, ..of });
            other.figure == look.figure
                && (matches!(look.figure, Figure::Picture(_))
                    || are_alike(other.colour, look.colour))
        };
        let alike =
            (0..game.player_count()).filter(|&it| game.facing(it) == game.facing(of.player));
        let points_alone = alike.count() == 1;
        let needs_no_emblem = info.facts.is_neutral || look.figure == Figure::Wedge && points_alone;
        Self {
            look,
            has_twin: View::has_twin(game, of),
            emblem: (!needs_no_emblem && (0..of.player).any(is_like_earlier)).then_some(of.player),
            symbol: info.symbol().into(),
            glyph: game.scenery.glyph(of).filter(|_| has_glyphs),
            degrees: match View::facing(game, of.player, is_flipped) {
                Facing::Up => 0,
                Facing::Right => 90,
                Facing::Down => 180,
                Facing::Left => 270,
            },
            points_alone,
            is_promoted: info.facts.demotion.is_some(),
        }
    }

    /// The symbol alone, or the glyph with the symbol small below it.
    fn inscription(&self, lettering: Lettering, ink: &str, middle: f32) -> String {
        let write = |text: &str, down: f32, width, height| {
            lettering(text, ink, Frame { middle: (50.0, middle + down), width, height })
        };
        match self.glyph {
            Some(glyph) => {
                write(&glyph.to_string(), -7.0, 44.0, 41.0) + &write(&self.symbol, 23.0, 26.0, 11.0)
            }
            None => write(&self.symbol, 0.0, 48.0, 36.0),
        }
    }

    /// A wedge or a pale disc: wood, on which the ink tells the rest.
    fn wooden(&self, lettering: Lettering) -> String {
        let Look { figure, colour } = self.look;
        if figure == Figure::PaleDisc {
            // A pale colour would not show on it.
            let is_pale = !is_dark(blend(colour, BLACK, 30));
            let ink = hex(blend(colour, BLACK, if is_pale { 55 } else { 12 }));
            let ring = format!(
                r#"<circle cx="50" cy="50" r="39.5" fill="none" stroke="{ink}" stroke-width="2.4"/>"#
            );
            let body = solid(IVORY, r#"<circle cx="50" cy="50" r="45"/>"#);
            return body + &ring + &self.inscription(lettering, &ink, 50.0);
        }
        let wood = if self.points_alone { BOXWOOD } else { colour };
        let ink = if is_dark(wood) { WHITE } else { blend(wood, BLACK, 90) };
        let ink = hex(if self.is_promoted { PROMOTED } else { ink });
        let turned =
            |shapes: &str| format!(r#"<g transform="rotate({} 50 50)">{shapes}</g>"#, self.degrees);
        // A glyph turns with its tile. A letter is hard to read upside down, so a band at the foot
        // helps to tell whose it is.
        let band = format!(r#"<path d="M16 83H84L85.4 91.7H14.6z" fill="{}"/>"#, hex(colour));
        solid(wood, &turned(WEDGE))
            + &match (self.glyph, self.degrees) {
                (Some(_), _) => turned(&self.inscription(lettering, &ink, 57.0)),
                (None, 0) => turned(&band) + &self.inscription(lettering, &ink, 53.0),
                (None, 180) => turned(&band) + &self.inscription(lettering, &ink, 47.0),
                (None, _) => turned(&band) + &self.inscription(lettering, &ink, 50.0),
            }
    }
}

/// Fills and outlines `shapes`, lit from the top left.
fn solid(colour: Rgb, shapes: &str) -> String {
    let light = hex(blend(colour, WHITE, if is_dark(colour) { 20 } else { 35 }));
    let [shade, outline] = [17, 80].map(|percent| hex(blend(colour, BLACK, percent)));
    format!(
        r#"<defs><linearGradient id="body" gradientUnits="userSpaceOnUse" x1="25" y1="15" x2="80" y2="90">
<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{shade}"/></linearGradient></defs>
<g fill="url(#body)" stroke="{outline}" stroke-width="2.6" stroke-linejoin="round">{shapes}</g>"#
    )
}

fn are_alike(one: Rgb, other: Rgb) -> bool {
    lightness(one).abs_diff(lightness(other)) < DISTINCT_LIGHTNESS
}

fn emblem(player: u8, (x, y): (u8, u8), scale: f32) -> String {
    format!(
        r##"<path transform="translate({x} {y}) scale({scale})" d="{}" fill="#fff" stroke="#222" stroke-width="2" stroke-linejoin="round"/>"##,
        EMBLEMS[usize::from(player)]
    )
}

/// A disc of a player's colour, with any emblem that their pieces bear.
pub fn swatch(game: &Description, player: u8) -> String {
    let colour = |player: u8| game.players[usize::from(player)].colour;
    let sign = (0..player)
        .any(|other| are_alike(colour(other), colour(player)))
        .then(|| emblem(player, (50, 50), 2.0));
    format!(
        r##"<circle cx="50" cy="50" r="46" fill="{}" stroke="#9ca5b2" stroke-width="7"/>{}"##,
        hex(colour(player)),
        sign.unwrap_or_default()
    )
}

/// What tells a piece from others that have the same drawing.
pub fn distinctions(portrait: &Portrait, lettering: Lettering) -> String {
    let is_blank = matches!(portrait.look.figure, Figure::Disc | Figure::Stone);
    let sign = portrait.emblem.map(|player| {
        if is_blank { emblem(player, (50, 50), 1.0) } else { emblem(player, (16, 84), 1.1) }
    });
    let badge = portrait.has_twin.then(|| {
        let letter = lettering(&portrait.symbol, "#fff", Frame { middle: (77.0, 77.0), width: 28.0, height: 23.0 });
        format!(r##"<circle cx="77" cy="77" r="20" fill="#23508c" stroke="#fff" stroke-width="3"/>{letter}"##)
    });
    sign.into_iter().chain(badge).collect()
}

/// The drawing of a piece. A picture that cannot be shown becomes a lettered token.
pub fn piece(portrait: &Portrait, lettering: Lettering) -> String {
    let colour = portrait.look.colour;
    let is_dark = is_dark(colour);
    let detail = hex(if is_dark { blend(colour, WHITE, 72) } else { blend(colour, BLACK, 80) });
    let groove = hex(if is_dark { blend(colour, WHITE, 28) } else { blend(colour, BLACK, 24) });
    let solid = |shapes: &str| solid(colour, shapes);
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
    let drawing = match portrait.look.figure {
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
        Figure::Stone => solid(r#"<circle cx="50" cy="50" r="45"/>"#),
        Figure::Duck => {
            solid(DUCK) + BILL + &stroke("M63 30V31M34 66C42 77 58 76 64 66", &detail, 3.5)
        }
        Figure::Wedge | Figure::PaleDisc => return portrait.wooden(lettering),
        Figure::Letter | Figure::Picture(_) => {
            let ink =
                hex(if is_dark { blend(colour, WHITE, 92) } else { blend(colour, BLACK, 85) });
            return disc(33) + &portrait.inscription(lettering, &ink, 50.0);
        }
    };
    // It would look like a piece that was never promoted.
    let badge = format!(
        r##"<circle cx="82" cy="80" r="13" fill="{}" stroke="#fff" stroke-width="2.5"/>{}"##,
        hex(PROMOTED),
        stroke("M75 82C79 73 85 87 89 78", "#fff", 3.0)
    );
    if portrait.is_promoted { drawing + &badge } else { drawing }
}
