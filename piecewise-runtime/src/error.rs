//! Errors, each holding a sentence that can be shown to a player as it is.

use alloc::string::String;
use core::fmt;

macro_rules! error_with_message {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name(pub(crate) String);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }

        impl core::error::Error for $name {}
    };
}

error_with_message! {
    /// A move that cannot be read or is not legal. Its text says why.
    MoveError
}

error_with_message! {
    /// A position that cannot be read or cannot occur. Its text says why.
    PositionError
}
