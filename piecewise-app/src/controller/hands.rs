//! The pieces that players hold off the board, and dropping them.

use super::Controller;
use crate::notice::Notice;
use crate::view::View;
use piecewise_runtime::MoveDetails;
use piecewise_runtime::engine::{Engine, Facing, Occupant, Register, Role};
use piecewise_runtime::notation::in_words;

pub struct Hand {
    pub player: u8,
    /// Each type that it has any of, with how many.
    pub pieces: Vec<(Occupant, u8)>,
}

impl Controller {
    fn hand_registers(&self) -> impl Iterator<Item = (u8, Register)> {
        self.game().script.registers.iter().filter_map(|register| match register.facts.role {
            Role::Hand(piece) => Some((piece, register.facts)),
            _ => None,
        })
    }

    /// Every player's hand, with the one that belongs below the board last. None if the game has none.
    pub fn hands(&self) -> Vec<Hand> {
        let (game, values) = (self.game(), self.shown_snapshot().values);
        let hand = |player: u8| {
            let counts = self.hand_registers().filter_map(|(piece, register)| {
                Some((
                    Occupant { player, piece },
                    *values[register.slots()].get(usize::from(player))?,
                ))
            });
            Hand {
                player,
                pieces: counts
                    .filter(|&(of, count)| {
                        count > 0 && game.pieces[usize::from(of.piece)].can_belong_to(player)
                    })
                    .collect(),
            }
        };
        let players = (0..game.player_count()).filter(|_| self.hand_registers().next().is_some());
        let mut hands: Vec<Hand> =
            if self.is_editing() { self.palette(&values) } else { players.map(hand).collect() };
        if !self.is_flipped {
            hands.reverse();
        }
        hands.sort_by_key(|hand| View::facing(game, hand.player, self.is_flipped) == Facing::Up);
        hands
    }

    /// The piece that has been taken from the hand, or from the palette.
    pub fn dropping(&self) -> Option<Occupant> {
        if let Some(editor) = &self.editor {
            return editor.brush;
        }
        self.partial_move.dropping.map(|piece| Occupant { player: self.state().turn(), piece })
    }

    /// The pieces in hand that have somewhere to go.
    pub fn droppable(&self) -> Vec<Occupant> {
        let pieces = self.hand_registers().map(|(piece, _)| piece);
        let pieces = pieces.filter(|&piece| self.drops(piece).next().is_some());
        pieces.map(|piece| Occupant { player: self.state().turn(), piece }).collect()
    }

    pub(super) fn drops(&self, piece: u8) -> impl Iterator<Item = &MoveDetails> {
        self.legal.iter().filter(move |chosen| chosen.is_placement() && chosen.piece == piece)
    }

    /// Whether a piece of this type should be taken from the hand before a cell is clicked. Where
    /// pieces move too, a stray click on an empty cell must not drop one.
    pub(super) fn waits_in_hand(&self, piece: u8) -> bool {
        self.hand_registers().any(|(other, _)| other == piece)
            && self.partial_move.dropping.is_none()
            && self.legal.iter().any(|chosen| chosen.origin.is_some())
    }

    /// Takes a click on a piece in a hand.
    pub fn take_from_hand(&mut self, of: Occupant) {
        let was_taken = self.dropping() == Some(of);
        if let Some(editor) = &mut self.editor {
            editor.brush = (!was_taken).then_some(of);
            return;
        }
        self.put_down();
        self.notice = self.check_turn().and_then(|()| self.check_drop(of)).err().map(Notice::Error);
        if self.notice.is_none() && !was_taken {
            self.partial_move.dropping = Some(of.piece);
        }
    }

    fn check_drop(&self, of: Occupant) -> Result<(), String> {
        let (game, name) = (self.game(), in_words(self.game().piece_name(of.piece)));
        if of.player != self.state().turn() {
            Err(format!("that is {}'s hand", game.player_name(of.player)))
        } else if self.drops(of.piece).next().is_some() {
            Ok(())
        } else if game.piece_facts(of.piece).enters {
            Err(format!("the {name} enters on a cell that another piece leaves; move that piece"))
        } else {
            Err(format!("the {name} cannot be dropped now"))
        }
    }
}
