//! What stands in front of a view until it is dismissed: a text, a question, a menu or a dialog.

use crate::command::{Command, MENU};
use crate::control::Control;
use crate::document::{Block, Document};
use crate::prose;

#[derive(Default)]
pub struct Page {
    pub document: Document,
    /// Those of a menu or a dialog, which follow the text.
    pub rows: Vec<Row>,
    /// The one that the keyboard is on.
    pub row: usize,
    /// The label, the key and the control of each button at its foot.
    pub answers: Vec<(&'static str, &'static str, Control)>,
    /// The command that waits for a yes, if it is a question.
    pub pending: Option<Command>,
    /// The first line that is in view.
    pub scroll: usize,
}

pub enum Row {
    /// A label, the key that does the same, and the command.
    Action(String, String, Command),
    /// A label, and a value that [`Control::Adjust`] changes.
    Setting(String, String),
}

impl Page {
    pub fn of(document: Document) -> Self {
        Self { document, ..Self::default() }
    }

    pub fn titled(title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self::of(Document { title: title.into(), blocks, game: None })
    }

    pub fn verbatim(title: impl Into<String>, text: &str) -> Self {
        Self::titled(title, vec![Block::Verbatim(text.into())])
    }

    pub fn question(title: String, text: &str, pending: Command) -> Self {
        Self {
            answers: vec![("Yes", "Y", Control::Proceed), ("No", "N", Control::Dismiss)],
            pending: Some(pending),
            ..Self::titled(title, vec![Block::Paragraph(text.into())])
        }
    }

    pub fn help(is_in_window: bool) -> Self {
        let parts =
            [prose::CONTROLS].into_iter().chain(is_in_window.then_some(prose::WINDOW_CONTROLS));
        Self::titled(
            "Help",
            parts.chain([prose::HELP]).map(|text| Block::Verbatim(text.into())).collect(),
        )
    }

    pub fn menu(has_list: bool) -> Self {
        let actions = MENU.into_iter().filter(|action| has_list || action.command != Command::List);
        let rows = actions.map(|action| {
            let key = action.letter.map(|letter| format!("Ctrl-{}", letter.to_ascii_uppercase()));
            Row::Action(action.label.into(), key.unwrap_or_default(), action.command)
        });
        Self { rows: rows.collect(), ..Self::titled("More", Vec::new()) }
    }

    /// What Enter does.
    pub fn usual_answer(&self) -> Control {
        match self.rows.get(self.row) {
            Some(Row::Action(.., command)) => Control::Command(command.clone()),
            Some(Row::Setting(..)) => Control::Start,
            None => Control::Dismiss,
        }
    }
}
