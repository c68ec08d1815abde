//! The types of piece that a variant can have.

/// An index into [`KNOWN`], or past it a custom piece and then the king. Keys take effect in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type(usize);

/// Each with its key, our name for it, its moves in Betza's notation, and the piece of the library that has those.
#[rustfmt::skip]
const KNOWN: [(&str, &str, &str, &str); 36] = [
    ("pawn", "Pawn", "fmWfceF", ""), ("knight", "Knight", "N", "Knight"), ("bishop", "Bishop", "B", "Bishop"),
    ("rook", "Rook", "R", "Rook"), ("queen", "Queen", "Q", "Queen"), ("fers", "Ferz", "F", "Ferz"),
    ("alfil", "Alfil", "A", "Alfil"), ("fersAlfil", "FerzAlfil", "FA", ""), ("silver", "Silver", "FfW", ""),
    ("aiwok", "Aiwok", "RNF", ""), ("bers", "Bers", "RF", ""), ("archbishop", "Archbishop", "BN", "Princess"),
    ("chancellor", "Chancellor", "RN", "Chancellor"), ("amazon", "Amazon", "QN", "Amazon"),
    ("knibis", "Knibis", "mNcB", ""), ("biskni", "Biskni", "mBcN", ""), ("kniroo", "Kniroo", "mNcR", ""),
    ("rookni", "Rookni", "mRcN", ""), ("shogiPawn", "ShogiPawn", "fW", ""), ("lance", "Lance", "fR", ""),
    ("shogiKnight", "ShogiKnight", "fN", ""), ("gold", "Gold", "WfF", ""), ("dragonHorse", "DragonHorse", "BW", ""),
    ("clobber", "Clobberer", "cW", ""), ("breakthrough", "Runner", "fmWfF", ""), ("immobile", "Stone", "", ""),
    ("cannon", "Cannon", "mRcpR", "Pao"), ("janggiCannon", "JanggiCannon", "pR", ""), ("soldier", "Soldier", "fsW", ""),
    ("horse", "Horse", "nN", ""), ("elephant", "Elephant", "nA", ""), ("janggiElephant", "JanggiElephant", "nZ", ""),
    ("banner", "Banner", "RcpRnN", ""), ("wazir", "Wazir", "W", "Wazir"), ("commoner", "Commoner", "K", ""),
    ("centaur", "Centaur", "KN", "Centaur"),
];
const CUSTOM: usize = 25;

/// More pieces of the library, which a custom one may be.
#[rustfmt::skip]
const OTHERS: [(&str, &str); 12] = [
    ("C", "Camel"), ("Z", "Zebra"), ("D", "Dabbaba"), ("NN", "Nightrider"), ("gQ", "Grasshopper"), ("WAD", "Champion"),
    ("FC", "Wizard"), ("mBcpB", "Vao"), ("WA", "Phoenix"), ("FD", "Kirin"), ("WD", "WoodyRook"), ("KNAD", "Lion"),
];

/// Each string of Betza's notation with the piece of the library that has just those moves.
pub fn library() -> impl Iterator<Item = (&'static str, &'static str)> {
    KNOWN.iter().map(|known| (known.2, known.3)).filter(|it| !it.1.is_empty()).chain(OTHERS)
}

impl Type {
    pub const PAWN: Self = Self(0);
    pub const KING: Self = Self(KNOWN.len() + CUSTOM);
    /// `*`, which is all the types taken together.
    pub const ANY: Self = Self(Self::KING.0 + 1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::KING.0).map(Self)
    }

    pub fn with_key(key: &str) -> Option<Self> {
        Self::all().find(|kind| kind.key() == key)
    }

    pub fn key(self) -> String {
        match KNOWN.get(self.0) {
            Some(known) => known.0.into(),
            None if self == Self::KING => "king".into(),
            None => format!("customPiece{}", self.0 - KNOWN.len() + 1),
        }
    }

    pub fn is_custom(self) -> bool {
        (KNOWN.len()..Self::KING.0).contains(&self.0)
    }

    /// Our name for it and its moves, unless it is custom.
    pub fn known(self) -> Option<(&'static str, &'static str)> {
        KNOWN
            .get(self.0)
            .map(|known| (known.1, known.2))
            .or((self == Self::KING).then_some(("King", "K")))
    }
}
