//! Pressing, dragging and letting go of pieces.

use super::Session;
use crate::command::Command;
use crate::control::Control;
use crate::controller::Controller;
use piecewise_runtime::Cell;
use piecewise_runtime::engine::Engine;
use piecewise_runtime::notation::cell_label;

impl Session {
    fn held(&self) -> Option<Cell> {
        self.controller().and_then(Controller::held)
    }

    /// The mouse's button goes down.
    pub fn press(&mut self, control: Control) {
        (self.focus.cursor, self.focus.hand) = (None, None);
        match control {
            Control::Cell(cell) => {
                // A piece that is already selected may be about to be dragged.
                let was_held = self.held() == Some(cell);
                if !was_held {
                    self.activate(control);
                }
                self.focus.grip = (self.held() == Some(cell)).then_some((cell, was_held));
            }
            Control::Hand(_) => {
                self.activate(control);
                self.focus.is_dragging_from_hand =
                    self.controller().and_then(Controller::dropping).is_some();
            }
            _ => self.activate(control),
        }
    }

    /// The mouse comes to rest on something. Tells whether that changes what is said.
    pub fn hover(&mut self, over: Option<&Control>) -> bool {
        let before = (self.focus.hovered.take(), self.focus.offer);
        match over {
            Some(&Control::Offer(index)) => self.focus.offer = index,
            Some(control @ (Control::Cell(_) | Control::Hand(_))) => {
                self.focus.hovered = Some(control.clone());
            }
            _ => {}
        }
        before != (self.focus.hovered.clone(), self.focus.offer)
    }

    /// Names what the keyboard or the mouse is on.
    pub fn caption(&self) -> Option<String> {
        let (controller, focus) = (
            self.controller().filter(|it| self.page.is_none() && it.diagram().is_none())?,
            &self.focus,
        );
        let cursor = focus.cursor.map(|place| Control::Cell(controller.view().turn(place)));
        match cursor.or(focus.hand.map(Control::Hand)).or(focus.hovered.clone())? {
            Control::Cell(cell) => Some(controller.caption(cell)).filter(|text| !text.is_empty()),
            Control::Hand(of) => Some(controller.name_of(of)),
            _ => None,
        }
    }

    /// The button comes up.
    pub fn release(&mut self, over: Option<&Control>) {
        let (from_hand, grip) =
            (std::mem::take(&mut self.focus.is_dragging_from_hand), self.focus.grip.take());
        let Some(&Control::Cell(cell)) = over else { return };
        if from_hand {
            self.activate(Control::Cell(cell));
        } else if grip.is_some_and(|(gripped, was_held)| {
            self.held() == Some(gripped) && (was_held || cell != gripped)
        }) {
            self.activate(Control::Cell(cell));
            // A piece that was dragged has been seen to move.
            self.controller_mut().into_iter().for_each(|controller| controller.motion = None);
        }
    }

    /// The cell or the hand whose piece is being dragged.
    #[cfg(feature = "gui")]
    pub fn dragged(&self) -> Option<Control> {
        let cell = self.focus.grip.map(|(cell, _)| cell).filter(|&cell| self.held() == Some(cell));
        let from_hand = self.controller()?.dropping().filter(|_| self.focus.is_dragging_from_hand);
        cell.map(Control::Cell).or(from_hand.map(Control::Hand))
    }

    /// Shows how a piece moves, or closes the diagram that is showing.
    pub fn explain(&mut self, control: &Control) {
        let Some(controller) = self.controller_mut().filter(|it| !it.is_editing()) else { return };
        let name = match *control {
            Control::Cell(cell) => controller
                .state()
                .occupant(cell)
                .map(|_| cell_label(&controller.game().board, cell)),
            Control::Hand(of) => Some(controller.game().piece_name(of.piece).into()),
            _ => return,
        };
        match name.filter(|_| controller.diagram().is_none()) {
            Some(name) => drop(controller.obey(&Command::Piece(name))),
            None => controller.put_down(),
        }
    }
}
