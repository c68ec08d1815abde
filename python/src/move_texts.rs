//! Remembers the text of moves, since writing one takes far longer than playing it.
//!
//! A text is kept only if it is the same in every position where its action is legal.

use std::sync::OnceLock;

use piecewise_compiler::{Loaded, LoadedMove};
use piecewise_environment::{Action, ActionState, Actions};
use piecewise_runtime::engine::{Engine, Searchable};
use piecewise_runtime::{Description, Game};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

pub struct MoveTexts {
    /// For each player and action: its text as a quiet move, and as a capture.
    texts: Box<[[OnceLock<Py<PyString>>; 2]]>,
    /// Whether each action's text depends on nothing more.
    is_steady: Vec<bool>,
    /// For each player, the action of each text.
    numbers: Vec<Py<PyDict>>,
}

impl MoveTexts {
    pub fn new(py: Python<'_>, game: &Description, actions: &Actions) -> Self {
        // Where pieces also move, a lone cell can mean a move to it.
        let has_plain_placements =
            game.facts.capture_styles == Some(0) || game.facts.captures_to_hand;
        // A step and a castling with the same ends are told apart by a word more.
        let could_castle = |from, to| {
            game.castles.iter().any(|it| it.from == from && [it.to, it.partner_from].contains(&to))
        };
        let players = game.players().len();
        let is_steady =
            |index: usize| match actions.action(index % actions.count(), index / actions.count()) {
                Some(Action::Place { .. } | Action::Drop { .. }) => has_plain_placements,
                Some(Action::Move { from, to, promotion: None, entering: None }) => {
                    from != to && !could_castle(from, to)
                }
                action => matches!(action, Some(Action::Answer(_))),
            };
        let indices = 0..players * actions.count();
        Self {
            texts: indices.clone().map(|_| Default::default()).collect(),
            is_steady: indices.map(is_steady).collect(),
            numbers: (0..players).map(|_| PyDict::new(py).unbind()).collect(),
        }
    }

    /// Where the text of a move is kept, if it is.
    #[inline]
    fn slot(
        &self,
        state: &Loaded,
        (number, chosen): &(u32, LoadedMove),
    ) -> Option<&OnceLock<Py<PyString>>> {
        let index =
            usize::from(state.turn()) * (self.texts.len() / self.numbers.len()) + *number as usize;
        let mut victims = 0;
        let summary = state.summary(chosen, |_| victims += 1);
        let is_plain = summary.mover.is_none_or(|mover| mover == summary.piece && victims < 2);
        (self.is_steady[index] && is_plain).then(|| &self.texts[index][victims.min(1)])
    }

    /// The text of each of some moves, which are all the legal ones of a state in which each is one action.
    pub fn of<'py>(
        &self,
        py: Python<'py>,
        state: &Loaded,
        moves: &[(u32, LoadedMove)],
    ) -> PyResult<Vec<Bound<'py, PyString>>> {
        let known = |pair| Some(self.slot(state, pair)?.get()?.bind(py).clone());
        let mut texts: Vec<_> = Vec::with_capacity(moves.len());
        let mut unknown = Vec::new();
        for pair in moves {
            match known(pair) {
                Some(text) => texts.push(text),
                None => unknown.push(pair),
            }
        }
        if unknown.is_empty() {
            return Ok(texts);
        }
        let wanted: Vec<LoadedMove> = unknown.iter().map(|pair| pair.1.clone()).collect();
        let mut written = unknown.iter().zip(state.format_moves(None, &wanted)).peekable();
        let (mut all, mut texts) = (Vec::with_capacity(moves.len()), texts.into_iter());
        for pair in moves {
            let Some((_, text)) = written.next_if(|(other, _)| other.0 == pair.0) else {
                all.extend(texts.next());
                continue;
            };
            let text = PyString::new(py, &text);
            if self.slot(state, pair).is_some_and(|slot| slot.set(text.clone().unbind()).is_ok()) {
                self.numbers[usize::from(state.turn())].bind(py).set_item(&text, pair.0)?;
            }
            all.push(text);
        }
        Ok(all)
    }

    /// The legal action that has been written as `text`, if one has.
    #[inline]
    pub fn action(&self, now: &ActionState<Loaded>, text: &Bound<'_, PyString>) -> Option<usize> {
        let state = now.state();
        let number: u32 = self.numbers[usize::from(state.turn())]
            .bind(text.py())
            .get_item(text)
            .ok()??
            .extract()
            .ok()?;
        let pair = now.completions().iter().find(|pair| pair.0 == number)?;
        (now.is_plain() && self.slot(state, pair)?.get()?.is(text)).then_some(number as usize)
    }
}
