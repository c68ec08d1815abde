//! The blocks of the language, and the keys that each has.

/// The key of the entry that a descriptor becomes. No author can write it.
pub const DESCRIPTOR: &str = "(descriptor)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Board,
    Players,
    Player,
    Piece,
    Setup,
    Rules,
    Endings,
    Define,
    Counters,
    Army,
    Opening,
    Turn,
    Phase,
    Option,
    Memory,
    EveryMove,
    Looks,
    Notation,
}

impl BlockKind {
    pub const ALL: [Self; 18] = [
        Self::Board,
        Self::Players,
        Self::Player,
        Self::Piece,
        Self::Setup,
        Self::Rules,
        Self::Endings,
        Self::Define,
        Self::Counters,
        Self::Army,
        Self::Phase,
        Self::Option,
        Self::Opening,
        Self::Turn,
        Self::Memory,
        Self::EveryMove,
        Self::Looks,
        Self::Notation,
    ];

    /// The block that a keyword of the grammar opens.
    pub fn of(keyword: &str) -> Self {
        let is_named = |kind: &Self| kind.keyword().eq_ignore_ascii_case(keyword);
        // The only other spelling is `win_conditions`.
        Self::ALL.into_iter().find(is_named).unwrap_or(Self::Endings)
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Players => "players",
            Self::Player => "player",
            Self::Piece => "piece",
            Self::Setup => "setup",
            Self::Rules => "rules",
            Self::Endings => "win_condition",
            Self::Define => "define",
            Self::Counters => "counters",
            Self::Army => "army",
            Self::Opening => "opening",
            Self::Turn => "turn",
            Self::Phase => "phase",
            Self::Option => "option",
            Self::Memory => "memory",
            Self::EveryMove => "every_move",
            Self::Looks => "looks",
            Self::Notation => "notation",
        }
    }

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Board => &[
                "size",
                "playable_cells",
                "gravity",
                "labels",
                "top_left",
                "cells",
                "wrap",
                "neighbours",
                "line",
                "blocks",
                "coordinates",
            ],
            Self::Players => &["turn_order", "team"],
            Self::Player => &["forward", "color", "bonus"],
            Self::Piece => &[
                "owner",
                "symbol",
                "tags",
                "place",
                "moves",
                "also",
                "move",
                "capture",
                "promote",
                "castle",
                "image",
                "color",
                "immune_to",
                "zone",
                "require",
                "keeps_to",
                "worth",
                "in_hand",
                "demote",
                "enters_behind",
                "progress",
            ],
            Self::Setup => &["position", "place", "shuffle"],
            Self::Rules => &[
                "capture",
                "promotion",
                "victims",
                "pass",
                "allow",
                "standard",
                "variant",
                "captured",
                "prefer",
                "chains",
                "check",
                "score",
                "endings",
                "repetition",
            ],
            Self::Endings => &[
                "align",
                "board_full",
                "no_pieces_left",
                "no_moves_left",
                "checkmate",
                "stalemate",
                "dead_material",
                "repetition",
                "no_progress",
                "when",
                "perpetual_check",
            ],
            // The author names the keys.
            Self::Define | Self::Counters | Self::Memory => &[],
            Self::EveryMove => &["do", "require"],
            Self::Looks => super::scenery::KEYS,
            Self::Notation => super::forms::KEYS,
            Self::Army => &["replace"],
            Self::Opening | Self::Turn => &["do"],
            Self::Phase => &["if", "each", "by", "play", "pass", "choose", "pick", "require", "do"],
            Self::Option => &["require", "do"],
        }
    }

    pub fn may_repeat(self, key: &str) -> bool {
        matches!(
            (self, key),
            (Self::Piece, "move" | "capture" | "also" | "castle" | DESCRIPTOR)
                | (_, "require" | "do" | "replace")
                | (Self::Setup, "place")
                | (Self::Board, "line")
                | (Self::Players, "team")
                | (Self::Rules, "allow" | "prefer")
                | (Self::Endings, _)
        ) || self == Self::Looks && super::scenery::REPEATING.contains(&key)
    }

    /// Whether it makes no difference to play.
    pub fn is_cosmetic(self) -> bool {
        matches!(self, Self::Looks | Self::Notation)
    }

    /// Whether it stands directly in a game.
    pub fn is_outermost(self) -> bool {
        !matches!(self, Self::Player | Self::Phase | Self::Option)
    }

    /// Whether a game's own takes the place of an inherited one, and is not merged with it.
    pub fn is_replaced_whole(self) -> bool {
        matches!(self, Self::Piece | Self::Army | Self::Opening | Self::Turn)
    }

    /// The block that has `key`, if any has.
    pub fn with_key(key: &str) -> Option<Self> {
        // The ending is the usual meaning of a key that `rules` has too.
        [Self::Endings].into_iter().chain(Self::ALL).find(|kind| kind.keys().contains(&key))
    }
}
