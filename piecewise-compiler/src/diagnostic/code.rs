//! The stable names of faults. `docs/diagnostics.md` explains each.

use std::fmt;

use heck::ToSnakeCase;

macro_rules! codes {
    (errors: $($error:ident),*; warnings: $($warning:ident),*;) => {
        /// The kind of a fault. It displays in snake case, as `duplicate_player`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "the manual explains each code")]
        pub enum Code {
            $($error,)*
            $($warning,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$error,)* $(Self::$warning,)*];

            pub(crate) fn is_error(self) -> bool {
                matches!(self, $(Self::$error)|*)
            }
        }
    };
}

codes! {
    errors:
        UnreadableFile, NotText, EmptyFile, LimitExceeded,
        Syntax, UnknownBlock, DuplicateBlock, MissingBlock, UnknownKey, DuplicateKey, MissingKey,
        InvalidBoardRows, InvalidBoardColumns, NoPlayableCells, InvalidBoardShape,
        DuplicatePlayer, DuplicateTurnPlayer, UnknownTurnPlayer, MissingTurnPlayer,
            MissingForwardDirection, InvalidTeam,
        DuplicatePiece, UnknownPieceOwner, MissingPieceAction, ConflictingPieceActions,
        CyclicInheritance, UnknownBasePiece, InvalidNotation, UnknownQualifier,
        InvalidCastlingDistance, UnknownCastlingPartner, InvalidSetupPosition,
        InvalidSymbol, DuplicateSymbol, InvalidImage,
        InvalidMovementDistance, CaptureRequiresMovement, InvalidCaptureDistance,
        PromotionRequiresMovement, UnknownPromotionTarget, SelfPromotionTarget,
        IncompatiblePromotionOwners,
        UnknownSetupPiece, UnknownSetupOwner, SetupOwnerNotAllowed, InvalidSetupRowRange,
        SetupRowsOutOfBounds, OverlappingSetupRules,
        AmbiguousOpponentTarget, InvalidAlignmentLength, AlignmentDoesNotFit, InvalidEndingCount,
        UnknownWord, MisplacedWord, DuplicateName, InvalidRange, InvalidPhase;
    warnings:
        RepeatedOwner, NeverMoves, NeverFires, UnusedPiece, PlayerWithoutPieces, OverAtStart,
        CanGetStuck, CanRunForever, UnusedName, PartlyIgnored, AssumedDirection;
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_snake_case())
    }
}
