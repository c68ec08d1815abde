//! Finds what is wrong with a game that could be read.

mod board;

mod endings;
mod notation;
mod pieces;
mod players;
mod setup;

use piecewise_runtime::engine::MAX_PLAYERS;
use piecewise_runtime::notation::quoted;

use crate::diagnostic::{Code, Diagnostic, Report, suggest};
use crate::rules::MAX_PIECES;
use crate::syntax::tree::{Game, Name, Piece, Player};

/// Reports every error. A game with none can be lowered.
pub fn errors(game: &Game, report: &mut Report) {
    let mut check = Check { game, report };
    let size = check.board();
    // Looking names up takes time in proportion to their number, so the limits come first.
    if check.is_within_limits() {
        check.players();
        check.teams();
        check.pieces();
        check.images();
        check.notations(size);
        check.setup(size);
        check.endings(size);
        check.script(size);
    }
}

struct Check<'a> {
    game: &'a Game,
    report: &'a mut Report,
}

impl<'a> Check<'a> {
    fn is_within_limits(&mut self) -> bool {
        let player = self.game.players.get(MAX_PLAYERS);
        let piece = self.game.pieces.get(MAX_PIECES);
        for (name, path, limit) in [
            (player.map(|player| &player.name), "players", format!("{MAX_PLAYERS} players")),
            (piece.map(|piece| &piece.name), "pieces", format!("{MAX_PIECES} types of piece")),
        ] {
            if let Some(name) = name {
                let message = format!("{} is past the limit of {limit}", quoted(&name.value));
                self.report.add(Diagnostic::new(Code::LimitExceeded, path, name.span, message));
            }
        }
        player.is_none() && piece.is_none()
    }

    /// Whether the board, the pieces and the order of the players are known, so that rules can be read.
    fn is_sound(&self, size: board::Size) -> bool {
        let game = self.game;
        let has_order = game.turn_order.iter().all(|order| {
            order.value.len() == game.players.len()
                && order.value.iter().all(|name| game.player(name).is_some())
        });
        size.is_valid()
            && has_order
            && game.teams.len() <= game.players.len()
            && !game.may_lack.pieces
            && !game.may_lack.players
    }

    fn script(&mut self, size: board::Size) {
        if self.is_sound(size) {
            // A name that is unknown may have been declared in what could not be read.
            let may_lack =
                self.game.may_lack.script || self.game.pieces.iter().any(|piece| piece.is_damaged);
            let is_noise = |fault: &Diagnostic| {
                may_lack
                    && matches!(
                        fault.code,
                        Code::UnknownWord | Code::InvalidPhase | Code::MisplacedWord
                    )
            };
            self.report.extend(
                crate::resolve::faults(self.game).into_iter().filter(|fault| !is_noise(fault)),
            );
        }
    }

    fn images(&mut self) {
        for piece in self.game.pieces.iter().filter(|_| !self.game.may_lack.players) {
            let owners = self.game.players.iter().filter(|owner| piece.can_belong_to(&owner.name));
            let (owners, images) = (owners.count(), piece.images.len());
            if images > 1 && images != owners {
                let (path, last) =
                    (format!("pieces.{}.image", piece.name.value), &piece.images[images - 1]);
                let message =
                    format!("there are {images} images, and the number of owners is {owners}");
                let fault = Diagnostic::new(Code::InvalidImage, path, last.span, message);
                self.report.add(fault.help("give one image, or one for each owner in turn order"));
            }
        }
    }

    /// Looks a player up, and reports `code` if there is none of that name.
    fn player(&mut self, name: &Name, code: Code, path: &str) -> Option<&'a Player> {
        let found = self.game.player(name);
        if found.is_none() && !self.game.may_lack.players {
            let players = self.game.players.iter().map(|player| &player.name);
            self.unknown("player", name, players, code, path);
        }
        found
    }

    /// Looks a piece up, and reports `code` if there is none of that name.
    fn piece(&mut self, name: &Name, code: Code, path: &str) -> Option<&'a Piece> {
        let found = self.game.piece(name);
        if found.is_none() && !self.game.may_lack.pieces {
            self.unknown(
                "piece",
                name,
                self.game.pieces.iter().map(|piece| &piece.name),
                code,
                path,
            );
        }
        found
    }

    fn unknown(
        &mut self,
        noun: &str,
        name: &Name,
        declared: impl Iterator<Item = &'a Name>,
        code: Code,
        path: &str,
    ) {
        if !self.report.is_full() {
            let declared: Vec<&str> = declared.map(|name| name.value.as_str()).collect();
            let message = format!("there is no {noun} named {}", quoted(&name.value));
            let help = suggest(&name.value, &declared, &format!("{noun}s"));
            self.report.add(Diagnostic::new(code, path, name.span, message).help(help));
        }
    }

    /// Reports each of `names` that repeats an earlier one.
    fn repeats(
        &mut self,
        names: impl Iterator<Item = &'a Name>,
        code: Code,
        path: &str,
        verb: &str,
    ) {
        let mut seen = std::collections::HashMap::new();
        for name in names {
            let first = *seen.entry(&name.value).or_insert(name.span);
            if first != name.span {
                let message = format!("{} is {verb} twice", quoted(&name.value));
                let help = if verb == "declared" { "rename or remove one" } else { "remove one" };
                let fault = Diagnostic::new(code, path, name.span, message).help(help);
                self.report.add(fault.related(first, format!("first {verb} here")));
            }
        }
    }

    /// Whether `piece` names an owner who does not exist, so that its true owners are not known.
    fn has_unknown_owner(&self, piece: &Piece) -> bool {
        let mut owners = piece.owners.iter().flatten();
        piece.is_damaged || owners.any(|owner| self.game.player(owner).is_none())
    }
}
