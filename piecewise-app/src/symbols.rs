//! Chooses the shortest symbols that tell every player's every piece apart.

use std::collections::HashSet;

use piecewise_runtime::engine::{Occupant, cased};
use piecewise_runtime::notation::printable;
use piecewise_runtime::{Description, PieceInfo};

pub(super) struct Symbols(Vec<(Occupant, String)>);

impl Symbols {
    pub fn new(game: &Description) -> Self {
        let occupants: Vec<(Occupant, &PieceInfo)> = (0..game.players.len() as u8)
            .flat_map(|player| {
                let pieces = (0..).zip(game.pieces.iter());
                let owned = pieces
                    .filter(move |(_, info)| info.can_belong_to(player) && !info.facts.is_neutral);
                owned.map(move |(piece, info)| (Occupant { player, piece }, info))
            })
            .collect();
        let one_type_each = occupants.windows(2).all(|pair| pair[0].0.player != pair[1].0.player);
        let initial = |player: u8| -> String {
            game.player_name(player).chars().take(1).flat_map(char::to_uppercase).collect()
        };
        let has_initials = are_distinct((0..game.players.len() as u8).map(initial));
        let mark = |player| if has_initials { initial(player) } else { (player + 1).to_string() };

        let schemes: [&Scheme; 5] = [
            &|_, info| {
                (one_type_each && info.facts.has_written_symbol).then(|| info.symbol().into())
            },
            &|of, info| (one_type_each && !info.facts.has_written_symbol).then(|| mark(of.player)),
            &|of, info| in_case(info.symbol(), of.player),
            &|of, info| Some(mark(of.player) + &info.symbol.to_lowercase()),
            &|of, _| Some(format!("{}:{}", of.player + 1, u32::from(of.piece) + 1)),
        ];
        // A piece that is nobody's has one symbol, whoever's turn it is.
        let neutrals = (0..).zip(game.pieces.iter()).filter(|(_, info)| info.facts.is_neutral);
        let neutrals = neutrals.map(|(piece, info)| (piece, printable(info.symbol())));
        let neutrals: Vec<(u8, String)> = neutrals.collect();
        let chosen = schemes.iter().find_map(|scheme| {
            let symbols =
                occupants.iter().map(|&(of, info)| Some((of, printable(&scheme(of, info)?))));
            let symbols: Vec<_> = symbols.collect::<Option<_>>()?;
            let all = symbols.iter().map(|(_, it)| it).chain(neutrals.iter().map(|(_, it)| it));
            are_distinct(all.cloned()).then_some(symbols)
        });
        let neutrals = neutrals.into_iter().flat_map(|(piece, symbol)| {
            (0..game.player_count()).map(move |player| (Occupant { player, piece }, symbol.clone()))
        });
        Self(chosen.into_iter().flatten().chain(neutrals).collect())
    }

    pub fn of(&self, occupant: Occupant) -> &str {
        self.iter().find(|&(of, _)| of == occupant).map_or("?", |(_, symbol)| symbol)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Occupant, &str)> {
        self.0.iter().map(|(of, symbol)| (*of, symbol.as_str()))
    }
}

/// A way to write pieces, which may not apply to all of them.
type Scheme<'a> = dyn Fn(Occupant, &PieceInfo) -> Option<String> + 'a;

/// A symbol of one letter and any marks, such as `+P`, in upper case for the first player and in
/// lower case for the second.
fn in_case(symbol: &str, player: u8) -> Option<String> {
    let mut letters = symbol.chars().filter(|character| character.is_alphanumeric());
    let letter = letters.next().filter(|_| letters.next().is_none())?;
    Some(symbol.replace(letter, &cased(letter)?.get(usize::from(player))?.to_string()))
}

fn are_distinct(mut symbols: impl Iterator<Item = String>) -> bool {
    // The board uses `.` for an empty cell.
    let mut seen = HashSet::from([".".to_owned()]);
    symbols.all(|symbol| seen.insert(symbol))
}
