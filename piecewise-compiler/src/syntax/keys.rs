//! The blocks of the language, and the keys that each has.

/// The key of the entry that a descriptor becomes. No author can write it.
pub const DESCRIPTOR: &str = "(descriptor)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Board,
    Players,
    Player,
    Piece,
    Setup,
    Rules,
    Endings,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::Board,
        Self::Players,
        Self::Player,
        Self::Piece,
        Self::Setup,
        Self::Rules,
        Self::Endings,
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
        }
    }

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Board => &["size", "playable_cells", "gravity", "labels"],
            Self::Players => &["turn_order"],
            Self::Player => &["forward", "color"],
            Self::Piece => &[
                "owner", "symbol", "tags", "place", "moves", "also", "move", "capture", "promote",
                "castle", "image", "color",
            ],
            Self::Setup => &["position", "place"],
            Self::Rules => &["capture", "promotion", "victims", "standard"],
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
            ],
        }
    }

    pub fn may_repeat(self, key: &str) -> bool {
        matches!(
            (self, key),
            (Self::Piece, "move" | "capture" | "also" | DESCRIPTOR)
                | (Self::Setup, "place")
                | (Self::Endings, _)
        )
    }

    /// The block that has `key`, if any has.
    pub fn with_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.keys().contains(&key))
    }
}
