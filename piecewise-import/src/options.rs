//! Every option of a `variants.ini` but those for pieces: what it holds, and what it is if left out.

use ValueKind::{Cells, File, Flag, Number, Piece, Pieces, Text, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueKind {
    Flag,
    /// Up to this.
    Number(i32),
    /// A letter, or a number from 1.
    File,
    Word(&'static [&'static str]),
    Cells,
    /// Letters, `*` or `-`. A default is a piece's key instead.
    Pieces,
    /// At most one of them.
    Piece,
    Text,
}

/// The keys by which an option is set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys {
    Shared,
    /// Its name with `White` or `Black` after it. Their defaults are parted by a comma.
    Each,
    /// Those, or its name alone for both.
    Either,
}

const RESULT: ValueKind = Word(&["win", "loss", "draw", "none"]);
const ENCLOSING: ValueKind =
    Word(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"]);
const EVERYWHERE: &str = "*1 *2 *3 *4 *5 *6 *7 *8 *9 *10";
const RANK: ValueKind = Number(10);
const COUNT: ValueKind = Number(120);

/// The options that can be translated, at least for some of their values.
#[rustfmt::skip]
pub const TRANSLATED: &[(&str, ValueKind, Keys, &str)] = {
    use Keys::{Each, Either, Shared};
    &[
        ("maxRank", RANK, Shared, "8"), ("maxFile", File, Shared, "h"),
        ("startFen", Text, Shared, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        ("promotionRegion", Cells, Each, "*8,*1"), ("promotionPawnTypes", Pieces, Either, "pawn"),
        ("promotionPieceTypes", Pieces, Either, "-"), ("mandatoryPawnPromotion", Flag, Shared, "true"),
        ("mandatoryPiecePromotion", Flag, Shared, "false"), ("blastOnCapture", Flag, Shared, "false"),
        ("blastImmuneTypes", Pieces, Shared, "-"), ("doubleStep", Flag, Shared, "true"),
        ("doubleStepRegion", Cells, Each, "*2,*7"), ("tripleStepRegion", Cells, Each, "-"),
        ("enPassantRegion", Cells, Either, EVERYWHERE), ("enPassantTypes", Pieces, Either, "pawn"),
        ("castling", Flag, Shared, "true"), ("castlingKingsideFile", File, Shared, "g"),
        ("castlingQueensideFile", File, Shared, "c"), ("castlingRank", RANK, Shared, "1"),
        ("castlingKingFile", File, Shared, "e"), ("castlingKingPiece", Piece, Either, "king"),
        ("castlingRookKingsideFile", File, Shared, "l"), ("castlingRookQueensideFile", File, Shared, "a"),
        ("castlingRookPieces", Pieces, Either, "rook"), ("checking", Flag, Shared, "true"),
        ("dropChecks", Flag, Shared, "true"), ("mustCapture", Flag, Shared, "false"), ("mustDrop", Flag, Shared, "false"),
        ("pieceDrops", Flag, Shared, "false"), ("dropLoop", Flag, Shared, "false"), ("freeDrops", Flag, Shared, "false"),
        ("capturesToHand", Flag, Shared, "false"), ("firstRankPawnDrops", Flag, Shared, "false"),
        ("promotionZonePawnDrops", Flag, Shared, "false"), ("enclosingDrop", ENCLOSING, Shared, "none"),
        ("enclosingDropStart", Cells, Shared, "-"), ("dropRegion", Cells, Each, EVERYWHERE),
        ("dropNoDoubled", Piece, Shared, "-"), ("dropNoDoubledCount", COUNT, Shared, "1"),
        ("immobilityIllegal", Flag, Shared, "false"), ("pass", Flag, Either, "false"),
        ("passOnStalemate", Flag, Either, "false"), ("flyingGeneral", Flag, Shared, "false"),
        ("soldierPromotionRank", RANK, Shared, "1"), ("flipEnclosedPieces", ENCLOSING, Shared, "none"),
        ("nMoveRuleTypes", Pieces, Either, "pawn"), ("nMoveRule", Number(8000), Shared, "50"),
        ("nFoldRule", COUNT, Shared, "3"), ("nFoldValue", RESULT, Shared, "draw"),
        ("nFoldValueAbsolute", Flag, Shared, "false"), ("perpetualCheckIllegal", Flag, Shared, "false"),
        ("stalemateValue", RESULT, Shared, "draw"), ("stalematePieceCount", Flag, Shared, "false"),
        ("checkmateValue", RESULT, Shared, "loss"), ("shogiPawnDropMateIllegal", Flag, Shared, "false"),
        ("extinctionValue", RESULT, Shared, "none"), ("extinctionClaim", Flag, Shared, "false"),
        ("extinctionPseudoRoyal", Flag, Shared, "false"), ("extinctionPieceTypes", Pieces, Shared, "-"),
        ("extinctionPieceCount", COUNT, Shared, "0"), ("extinctionOpponentPieceCount", COUNT, Shared, "0"),
        ("flagPiece", Piece, Either, "*"), ("flagRegion", Cells, Either, "-"), ("flagPieceCount", COUNT, Shared, "1"),
        ("flagPieceBlockedWin", Flag, Shared, "false"), ("flagMove", Flag, Shared, "false"),
        ("flagPieceSafe", Flag, Shared, "false"), ("checkCounting", Flag, Shared, "false"),
        ("connectN", COUNT, Shared, "0"), ("connectHorizontal", Flag, Shared, "true"),
        ("connectVertical", Flag, Shared, "true"), ("connectDiagonal", Flag, Shared, "true"),
        ("connectNxN", COUNT, Shared, "0"), ("connectValue", RESULT, Shared, "win"),
        ("materialCounting", Word(&["janggi", "unweighted", "whitedrawodds", "blackdrawodds", "none"]), Shared, "none"),
        ("adjudicateFullBoard", Flag, Shared, "false"),
    ]
};

/// The options that the language has no words for. A variant is refused unless each is as if left out.
#[rustfmt::skip]
pub const REFUSED: &[(&str, ValueKind, Keys, &str)] = {
    use Keys::{Each, Either, Shared};
    &[
        ("chess960", Flag, Shared, "false"), ("twoBoards", Flag, Shared, "false"),
        ("sittuyinPromotion", Flag, Shared, "false"), ("piecePromotionOnCapture", Flag, Shared, "false"),
        ("pieceDemotion", Flag, Shared, "false"), ("mutuallyImmuneTypes", Pieces, Shared, "-"),
        ("petrifyOnCaptureTypes", Pieces, Shared, "-"), ("petrifyBlastPieces", Flag, Shared, "false"),
        ("castlingDroppedPiece", Flag, Shared, "false"), ("oppositeCastling", Flag, Shared, "false"),
        ("castlingWins", Text, Shared, "-"), ("mustDropType", Piece, Shared, "*"),
        ("sittuyinRookDrop", Flag, Shared, "false"), ("dropOppositeColoredBishop", Flag, Shared, "false"),
        ("dropPromoted", Flag, Shared, "false"), ("gating", Flag, Shared, "false"),
        ("wallingRule", Word(&["arrow", "duck", "edge", "past", "static", "none"]), Shared, "none"),
        ("wallingRegion", Cells, Either, EVERYWHERE), ("wallOrMove", Flag, Shared, "false"),
        ("seirawanGating", Flag, Shared, "false"), ("cambodianMoves", Flag, Shared, "false"),
        ("diagonalLines", Cells, Shared, "-"), ("makpongRule", Flag, Shared, "false"),
        ("moveRepetitionIllegal", Flag, Shared, "false"), ("chasingRule", Word(&["axf", "none"]), Shared, "none"),
        ("shatarMateRule", Flag, Shared, "false"), ("bikjangRule", Flag, Shared, "false"), ("dupleCheck", Flag, Shared, "false"),
        ("connectPieceTypes", Pieces, Shared, "*"), ("connectRegion1", Cells, Each, "-"), ("connectRegion2", Cells, Each, "-"),
        ("collinearN", COUNT, Shared, "0"),
        ("countingRule", Word(&["makruk", "cambodian", "asean", "none"]), Shared, "none"),
    ]
};

/// These concern only that program's search and its interfaces.
pub const NOT_RULES: [&str; 6] = [
    "variantTemplate",
    "pieceToCharTable",
    "pocketSize",
    "pieceValueMg",
    "pieceValueEg",
    "nnueAlias",
];

/// Keys of earlier releases of that program, which stand for a value of a later key. That key outranks them.
pub const OLDER: [(&str, &str); 4] = [
    ("promotionRank", "promotionRegion"),
    ("doubleStepRankMin", "doubleStepRegion"),
    ("doubleStepRank", "doubleStepRegion"),
    ("dropOnTop", "enclosingDrop"),
];

/// Keys that set other options. Those options' own keys outrank them.
pub const ALIASES: [(&str, &[&str]); 6] = [
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
];
