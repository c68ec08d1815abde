//! The selector: a picture of each game.

use super::board::{BoardPainter, Grid};
use super::geometry::Rect;
use super::pen::{Pen, Type};
use super::theme;
use crate::any_game::AnyGame;
use crate::command::Command;
use crate::controller::Scene;
use crate::prose;
use crate::session::{Control, Session};
use piecewise_runtime::Game;
use piecewise_runtime::engine::{Engine, Rng};

const CARD_WIDTH: i32 = 195;
const LEAST_CARD_HEIGHT: i32 = 170;
const CARD_HEIGHT: i32 = 260;

/// `scroll` counts rows of cards, and is kept within them.
pub(super) fn draw(pen: &mut Pen, whole: Rect, session: &Session, scroll: &mut isize) {
    let mut rest = whole.inset(18, 12);
    let mut heading = rest.cut_top(54).inset(6, 9);
    pen.button(
        heading.cut_right(170),
        "Open a .game file",
        theme::ACCENT,
        Control::Command(Command::Open(None)),
    );
    heading.cut_right(10);
    if session.can_resume() {
        pen.button(heading.cut_right(160), "Back to the game", theme::BUTTON, Control::Dismiss);
    }
    Type { size: 24, ..Type::STRONG }.write(heading, "Piecewise");
    let mut foot = rest.cut_bottom(30).inset(6, 2);

    let games = session.games();
    let columns = (rest.width / CARD_WIDTH).max(1).unsigned_abs() as usize;
    let all_rows = games.len().div_ceil(columns).max(1);
    let rows = all_rows.min((rest.height / LEAST_CARD_HEIGHT).max(1).unsigned_abs() as usize);
    let first = (*scroll).max(0).unsigned_abs().min(all_rows - rows);
    *scroll = first as isize;
    if rows < all_rows {
        Type::SMALL.write(
            foot.cut_right(200),
            &format!("Rows {} to {} of {all_rows}; scroll for more", first + 1, first + rows),
        );
    }
    let area = rest.cut_top(CARD_HEIGHT * rows as i32);
    let mut summary = "Choose a game.";
    for (place, (index, game)) in
        games.iter().enumerate().skip(first * columns).take(rows * columns).enumerate()
    {
        let start: &AnyGame = &game.start;
        let mut card = area.tile(place, columns, rows).inset(6, 6);
        if pen.is_over(card) {
            summary = &game.summary;
        }
        pen.key(card, theme::PANEL, Control::Game(index));
        let (title, caption) = (prose::title(start.describe()), card.cut_bottom(32).inset(6, 4));
        Type::STRONG.fitted(&title, caption.width).centre(caption, &title);
        card.cut_top(10);
        let scene = Scene::of(&portrait(start));
        BoardPainter {
            game: start.describe(),
            scene: &scene,
            grid: Grid::new(scene.view, card.inset(10, 0), 3),
        }
        .draw(pen, None);
    }
    Type::BODY.coloured(theme::FAINT).write(foot, summary);
}

/// An empty board tells little about a game, so a few moves are made on it.
fn portrait(start: &AnyGame) -> AnyGame {
    let (game, mut state, mut rng) = (start.describe(), start.clone(), Rng::new(3));
    let moves =
        if game.setup.is_empty() { (game.board.cells().count() / 3 + 2).min(24) } else { 0 };
    for _ in 0..moves {
        let legal = state.legal_moves();
        let Some(chosen) = legal.get(rng.below(legal.len().max(1) as u32) as usize) else { break };
        state = state.apply(chosen);
    }
    state
}
