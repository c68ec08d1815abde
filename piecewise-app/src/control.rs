//! What a click can mean, so that a front end need only note which lies under each part of a frame.

use crate::command::Command;
use piecewise_runtime::Cell;
use piecewise_runtime::engine::Occupant;

/// Something that can be clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    Command(Command),
    Cell(Cell),
    /// A type of piece in a player's hand.
    Hand(Occupant),
    /// One of the controller's offers.
    Offer(usize),
    /// One of the catalog's games.
    Game(usize),
    Abandoned(usize),
    /// One of the matches that were left for another.
    SetAside(usize),
    /// One of a file's saved games.
    Record(usize),
    /// Takes a row of the dialog to its next value, or the one before.
    Adjust(usize, isize),
    /// Begins the match that the dialog describes.
    Start,
    /// Moves a list by so many rows.
    Scroll(isize),
    /// The same by a screenful, forwards or back.
    Page(i8),
    /// Says yes to the question in front.
    Proceed,
    /// Closes whatever is in front.
    Dismiss,
}
