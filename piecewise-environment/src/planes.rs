//! Which planes a game's observations have, and what they are called.
//!
//! A *seat* is a player's place in the order of the planes. From a fixed viewpoint it is their
//! index, and otherwise it counts from the observer.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use piecewise_runtime::Description;
use piecewise_runtime::engine::{Register, Stage};

use crate::Viewpoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    Pieces {
        seat: u8,
        piece: u8,
    },
    ToMove {
        seat: u8,
    },
    /// Who the observer is, which can matter though the board is turned.
    Observer {
        player: u8,
    },
    Playable,
    Phase {
        step: u8,
    },
    /// One of a register's values.
    Value {
        register: u8,
        seat: u8,
    },
    Repeats,
    Origin,
    Jumper,
    Jumped,
    /// What only a snapshot tells.
    Rare(Rare),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rare {
    Unmoved,
    Crossed {
        seat: u8,
    },
    Crosser,
    Mark(u8),
    /// With no seat, what the latest move of all lends.
    Lent {
        seat: Option<u8>,
        piece: u8,
    },
    QuietMoves,
    Left,
    Mover,
    MoverWasUnmoved,
    Victims {
        seat: u8,
    },
    Pending,
}

pub fn of(game: &Description, viewpoint: Viewpoint) -> Vec<Plane> {
    let (script, facts, seats) = (&game.script, &game.facts, 0..game.player_count());
    let (types, is_turned) = (0..game.pieces.len() as u8, viewpoint == Viewpoint::Mover);
    let mut planes = Vec::new();
    for seat in seats.clone() {
        let is_owned = |&piece: &u8| {
            let info = &game.pieces[usize::from(piece)];
            is_turned
                || info.can_belong_to(seat)
                || info.facts.is_neutral
                || game.strategy.aims.converts
        };
        planes.extend(types.clone().filter(is_owned).map(|piece| Plane::Pieces { seat, piece }));
    }
    planes.extend(seats.clone().map(|seat| Plane::ToMove { seat }));
    planes.extend(seats.clone().filter(|_| is_turned).map(|player| Plane::Observer { player }));
    planes.extend((game.board.cells().count() < game.board.area()).then_some(Plane::Playable));
    let phases = (0..)
        .zip(script.steps.iter())
        .filter(|(_, step)| step.facts.waits() && step.facts != Stage::Over);
    if phases.clone().count() > 1 {
        planes.extend(phases.map(|(step, _)| Plane::Phase { step }));
    }
    for (register, Register { count, .. }) in (0..).zip(script.registers.iter().map(|it| it.facts))
    {
        planes.extend((0..count).map(|seat| Plane::Value { register, seat }));
    }
    planes.extend(facts.repetition.or(facts.perpetual_check).map(|_| Plane::Repeats));
    if game.repertoire.has_ties || !game.repertoire.jumpers.is_empty() {
        planes.extend([Plane::Origin, Plane::Jumper, Plane::Jumped]);
    }

    let mut rare = Vec::new();
    rare.extend(
        (!game.castles.is_empty() || game.pieces.iter().any(|piece| piece.facts.has_first_move))
            .then_some(Rare::Unmoved),
    );
    if facts.has_trails {
        rare.extend(seats.clone().map(|seat| Rare::Crossed { seat }).chain([Rare::Crosser]));
    }
    rare.extend((0..script.marks.len() as u8).map(Rare::Mark));
    // One for each player and then one for all, or either alone.
    let each = seats.clone().filter(|_| script.memories >= game.player_count()).map(Some);
    for seat in each.chain([None]).take(script.memories.into()) {
        rare.extend(types.clone().map(|piece| Rare::Lent { seat, piece }));
    }
    rare.extend(facts.has_clock.then_some(Rare::QuietMoves));
    if script.keeps_last_move {
        rare.extend([Rare::Left, Rare::Mover, Rare::MoverWasUnmoved, Rare::Pending]);
        rare.extend(seats.map(|seat| Rare::Victims { seat }));
    }
    planes.extend(rare.into_iter().map(Plane::Rare));
    planes
}

impl Plane {
    pub fn name(self, game: &Description, viewpoint: Viewpoint) -> String {
        let who = |seat: u8| match viewpoint {
            Viewpoint::Fixed => game.player_name(seat).to_string(),
            Viewpoint::Mover if seat == 0 => "own".into(),
            Viewpoint::Mover if game.players.len() == 2 => "enemy".into(),
            Viewpoint::Mover => format!("player +{seat}"),
        };
        let script = &game.script;
        match self {
            Self::Pieces { seat, piece } => format!("{} {}", who(seat), game.piece_name(piece)),
            Self::ToMove { seat } => format!("{} to move", who(seat)),
            Self::Observer { player } => format!("seen by {}", game.player_name(player)),
            Self::Playable => "playable".into(),
            Self::Phase { step } => format!("phase {}", script.steps[usize::from(step)].name),
            Self::Value { register, seat } => match &script.registers[usize::from(register)] {
                shared if shared.facts.count == 1 => format!("count of {}", shared.name),
                each => format!("{} count of {}", who(seat), each.name),
            },
            Self::Repeats => "repetitions".into(),
            Self::Origin => "move under way: origin".into(),
            Self::Jumper => "move under way: piece".into(),
            Self::Jumped => "move under way: victims".into(),
            Self::Rare(Rare::Unmoved) => "unmoved".into(),
            Self::Rare(Rare::Crossed { seat }) => format!("{} crossed", who(seat)),
            Self::Rare(Rare::Crosser) => "crosser".into(),
            Self::Rare(Rare::Mark(mark)) => {
                format!("memory {}", script.marks[usize::from(mark)].name)
            }
            Self::Rare(Rare::Lent { seat, piece }) => {
                format!(
                    "{} move lends {}",
                    seat.map_or("latest".into(), who),
                    game.piece_name(piece)
                )
            }
            Self::Rare(Rare::QuietMoves) => "moves without progress".into(),
            Self::Rare(Rare::Left) => "last move: origin".into(),
            Self::Rare(Rare::Mover) => "last move: piece".into(),
            Self::Rare(Rare::MoverWasUnmoved) => "last move: piece was unmoved".into(),
            Self::Rare(Rare::Victims { seat }) => format!("last move: {} victims", who(seat)),
            Self::Rare(Rare::Pending) => "last move: victims still to come to".into(),
        }
    }
}
