//! Keeps the memory of dropped states for the next ones. Allocating a state takes longer than a move.

use std::cell::RefCell;
use std::ops::Deref;

use piecewise_compiler::Loaded;
use piecewise_environment::{ActionError, ActionState, Actions};

const MOST_SPARE: usize = 32;

type Boxed = Box<ActionState<Loaded>>;

thread_local! {
    static SPARE: RefCell<Vec<Boxed>> = const { RefCell::new(Vec::new()) };
}

/// It is empty only while it is dropped.
pub struct Pooled(Option<Boxed>);

impl Pooled {
    pub fn new(actions: &Actions, state: Loaded) -> Self {
        Self(Some(ActionState::new(actions, state).into()))
    }

    #[inline]
    pub fn step(&self, actions: &Actions, number: usize) -> Result<Self, ActionError> {
        let Some(mut next) = SPARE.with_borrow_mut(Vec::pop) else {
            return Ok(Self(Some((**self).step(actions, number)?.into())));
        };
        self.step_into(actions, number, &mut next)?;
        Ok(Self(Some(next)))
    }
}

impl Deref for Pooled {
    type Target = ActionState<Loaded>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0.as_deref().expect("it is not being dropped")
    }
}

impl Drop for Pooled {
    #[inline]
    fn drop(&mut self) {
        // A thread that is ending has no spares any more.
        _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < MOST_SPARE
                && let Some(boxed) = self.0.take()
            {
                spare.push(boxed);
            }
        });
    }
}
