//! The dialog that asks who plays, how well, from which side and against what clock.

use super::Session;
use crate::catalog::Opened;
use crate::command::Command;
use crate::control::Control;
use crate::controller::Controller;
use crate::document::Block;
use crate::page::{Page, Row};
use crate::prose;
use crate::start::Arrangement;
use crate::store::{Autosave, Settings, Side};
use crate::view::View;
use piecewise_runtime::engine::{Engine, Facing};

const MINUTES: [u16; 12] = [0, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90];
const INCREMENTS: [u16; 9] = [0, 1, 2, 3, 5, 10, 15, 30, 60];

pub(super) struct NewGame {
    pub game: Opened,
    choices: Settings,
    is_shuffled: bool,
    /// Whether it takes the place of the match that is showing.
    replaces: bool,
}

#[derive(Clone, Copy)]
enum Field {
    Player(u8),
    Level,
    Side,
    Minutes,
    Increment,
    Shuffle,
}

/// The value so many places along `values` from `now`, going round.
fn stepped<T: Copy + PartialEq>(values: &[T], now: T, step: isize) -> T {
    let index = values.iter().position(|&value| value == now).unwrap_or(0);
    values[(index as isize + step).rem_euclid(values.len() as isize).unsigned_abs()]
}

impl NewGame {
    fn fields(&self) -> Vec<Field> {
        let game = self.game.start.describe();
        let players = (0..game.player_count()).map(Field::Player);
        let others = players.chain([Field::Level, Field::Side, Field::Minutes, Field::Increment]);
        others.chain((game.arrangements() > 1).then_some(Field::Shuffle)).collect()
    }

    fn row(&self, field: Field) -> Row {
        let (game, choices) = (self.game.start.describe(), &self.choices);
        let side = |is_flipped: bool, otherwise: &str| {
            let is_near = |&player: &u8| View::facing(game, player, is_flipped) == Facing::Up;
            let near: Vec<u8> = (0..game.player_count()).filter(is_near).collect();
            if let [only] = near[..] {
                prose::possessive(game.player_name(only))
            } else {
                otherwise.into()
            }
        };
        let (label, value) = match field {
            Field::Player(player) => {
                let who = if choices.computers[usize::from(player)] { "Computer" } else { "Human" };
                (game.player_name(player), who.into())
            }
            Field::Level => ("Computer's level", format!("{} of 10", choices.level)),
            Field::Side => (
                "Side of the board",
                match choices.side {
                    Side::Own => "Your own".into(),
                    Side::Usual => side(false, "The usual"),
                    Side::Turned => side(true, "Turned round"),
                },
            ),
            Field::Minutes if choices.minutes == 0 => ("Clock", "None".into()),
            Field::Minutes => ("Clock", format!("{} min each", choices.minutes)),
            Field::Increment => ("Increment", format!("{} s a move", choices.increment)),
            Field::Shuffle => {
                ("First position", if self.is_shuffled { "Shuffled" } else { "The usual" }.into())
            }
        };
        Row::Setting(label.into(), value)
    }

    fn adjust(&mut self, field: Field, step: isize) {
        let choices = &mut self.choices;
        match field {
            Field::Player(player) => choices.computers[usize::from(player)] ^= true,
            Field::Level => {
                choices.level = choices.level.saturating_add_signed(step as i8).clamp(1, 10);
            }
            Field::Side => {
                choices.side = stepped(&[Side::Own, Side::Usual, Side::Turned], choices.side, step);
            }
            Field::Minutes => choices.minutes = stepped(&MINUTES, choices.minutes, step),
            Field::Increment => choices.increment = stepped(&INCREMENTS, choices.increment, step),
            Field::Shuffle => self.is_shuffled ^= true,
        }
    }
}

impl Session {
    pub(super) fn ask_who_plays(&mut self, game: Opened, replaces: bool) {
        let (mut choices, description) = (self.settings.clone(), game.start.describe());
        choices.computers.resize(description.players.len(), false);
        self.new_game =
            Some(NewGame { is_shuffled: description.arrangements() > 1, game, choices, replaces });
        self.show_dialog(0);
    }

    /// Puts the dialog in front, if there is one, with the keyboard on `row`.
    pub(super) fn show_dialog(&mut self, row: usize) {
        let Some(dialog) = &self.new_game else { return };
        let game = dialog.game.start.describe();
        let summary = game.doc().lines().take(1).map(|line| Block::Paragraph(line.into()));
        self.page = Some(Page {
            rows: dialog.fields().into_iter().map(|field| dialog.row(field)).collect(),
            row,
            answers: vec![
                ("Start", "Enter", Control::Start),
                ("Rules", "F2", Control::Command(Command::Rules)),
                ("Cancel", "Esc", Control::Dismiss),
            ],
            ..Page::titled(format!("New game of {}", prose::title(game)), summary.collect())
        });
    }

    pub(super) fn adjust(&mut self, row: usize, step: isize) {
        if let Some(dialog) = &mut self.new_game
            && let Some(&field) = dialog.fields().get(row)
        {
            dialog.adjust(field, step);
            self.show_dialog(row);
        }
    }

    pub(super) fn start(&mut self) {
        let Some(NewGame { game, choices, is_shuffled, replaces }) = self.new_game.take() else {
            return;
        };
        let mut controller = Controller::new(game);
        if is_shuffled {
            controller.obey(&Command::Start(Arrangement::Random));
        }
        controller.players.seat(&choices.computers);
        controller.players.level = choices.level;
        let former = self.open_match.as_ref().and_then(|it| it.controller.players.weights.clone());
        if let Some(weights) = former.filter(|weights| weights.fit(controller.game())) {
            controller.players.weights = Some(weights);
        }
        controller.set_clock(choices.clock());
        controller.is_flipped =
            choices.side == Side::Turned || choices.side == Side::Own && controller.faces_away();
        if replaces {
            controller.players.seed = self.clear_table().and_then(|old| old.players.seed);
        }
        self.seat(controller, Autosave::default());
        self.offers_abandoned = !replaces;
        self.remember(|settings| {
            *settings = Settings {
                recent: settings.recent.clone(),
                window: settings.window,
                zoom: settings.zoom,
                ..choices.clone()
            };
        });
    }
}
