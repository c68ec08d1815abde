//! Checks each type of piece.

use piecewise_runtime::notation::{list, printable, quoted};

use super::Check;
use crate::diagnostic::{Code, Diagnostic};
use crate::span::Span;
use crate::syntax::notation::Filter;
use crate::syntax::tree::{Castling, CastlingReach, Name, Piece, Place, Promotion, Spanned};

const LONGEST_SYMBOL: usize = 8;
/// A set of moves has three bits for the type that enters.
const MAX_ENTERING: usize = 7;
const A_MOVE: &str = "add a line such as `move: diagonal forward 1 if empty`";

impl<'a> Check<'a> {
    pub(super) fn pieces(&mut self) {
        let pieces = &self.game.pieces;
        self.repeats(
            pieces.iter().map(|piece| &piece.name),
            Code::DuplicatePiece,
            "pieces",
            "declared",
        );
        for (index, piece) in pieces.iter().enumerate() {
            self.owners(piece);
            self.symbol(piece, &pieces[..index]);
            self.actions(piece);
            self.distances(piece);
            self.hand(piece, &pieces[..index]);
            self.neutrality(piece);
            piece.castlings.iter().for_each(|line| self.castling(piece, line));
            if let Some(Spanned { value: Promotion::To(targets), .. }) = &piece.promotion {
                targets.iter().for_each(|target| self.promotion(piece, target));
            }
        }
    }

    fn owners(&mut self, piece: &'a Piece) {
        let path = path(piece, "owners");
        for owner in piece.owners.iter().flatten() {
            self.player(owner, Code::UnknownPieceOwner, &path);
        }
        self.repeats(piece.owners.iter().flatten(), Code::RepeatedOwner, &path, "listed");
    }

    fn symbol(&mut self, piece: &Piece, earlier: &[Piece]) {
        let Some(Spanned { value, span }) = piece.written_symbol() else { return };
        let is_visible = !value.contains(char::is_whitespace) && printable(value) == *value;
        if !is_visible || !(1..=LONGEST_SYMBOL).contains(&value.chars().count()) {
            let message =
                format!("a symbol is 1 to {LONGEST_SYMBOL} visible characters, with no space");
            self.report.add(fault(Code::InvalidSymbol, piece, "symbol", *span, message));
            return;
        }
        let mut symbols = earlier.iter().filter_map(|other| Some((other, other.written_symbol()?)));
        if let Some((other, first)) =
            symbols.find(|(_, symbol)| symbol.value.to_uppercase() == value.to_uppercase())
            && other.name.value != piece.name.value
        {
            let message = format!(
                "{} already has the symbol {}",
                quoted(&other.name.value),
                quoted(&first.value)
            );
            self.report.add(
                fault(Code::DuplicateSymbol, piece, "symbol", *span, message)
                    .related(first.span, "given here")
                    .help("choose another; letter case tells players apart, not pieces"),
            );
        }
    }

    fn actions(&mut self, piece: &Piece) {
        let name = quoted(&piece.name.value);
        if let (Some(place), Some(line)) =
            (piece.place.filter(|place| place.value != Place::Captured), piece.moves.first())
        {
            let message = format!("{name} has both `place` and `move`");
            self.report.add(
                fault(Code::ConflictingPieceActions, piece, "action", line.span, message)
                    .related(place.span, "placed here")
                    .help("remove one of them, or make two pieces"),
            );
        }
        if piece.is_damaged || piece.can_move() {
            return;
        }
        if !piece.can_act() && !self.is_obstacle(piece) && !self.game.changes_into(&piece.name) {
            let message = format!("{name} can be neither placed nor moved");
            let fault = fault(Code::MissingPieceAction, piece, "action", piece.name.span, message);
            self.report.add(fault.help(format!("{A_MOVE}, or `place: any_empty_cell`")));
        }
        if let Some(line) = piece.captures.first() {
            let message = format!("{name} has `capture` but no `move`");
            self.report.add(
                fault(Code::CaptureRequiresMovement, piece, "capture", line.span, message)
                    .help(A_MOVE),
            );
        }
        if let Some(line) = &piece.promotion {
            let message = format!("{name} cannot move, so it can never promote");
            self.report.add(
                fault(Code::PromotionRequiresMovement, piece, "promotion", line.span, message)
                    .help(A_MOVE),
            );
        }
    }

    /// Whether the setup places `piece` to stand still beside pieces that do act.
    fn is_obstacle(&self, piece: &Piece) -> bool {
        let game = self.game;
        let lines = game.setup.iter();
        // A position is read only once the names are known to be sound, so it gets the benefit.
        let is_placed = game.position.is_some()
            || lines.clone().any(|line| line.piece.value == piece.name.value);
        let others_act = game.pieces.iter().any(|other| {
            other.place.is_some() || other.is_damaged || game.position.is_some() && other.can_act()
        }) || lines.filter_map(|line| game.piece(&line.piece)).any(Piece::can_act);
        let means_to_act = !piece.captures.is_empty() || piece.promotion.is_some();
        !means_to_act && (game.may_lack.setup || is_placed && others_act)
    }

    fn distances(&mut self, piece: &Piece) {
        for Spanned { value, span } in piece.moves.iter().map(|line| line.value.distance) {
            if value < 1 {
                let message = format!("a move must go at least 1 cell, not {value}");
                let fault =
                    fault(Code::InvalidMovementDistance, piece, "movement.distance", span, message);
                self.report.add(fault.help("write 1 for a single step"));
            }
        }
        for Spanned { value, span } in piece.captures.iter().map(|line| line.value.distance) {
            let message = match value {
                ..1 => format!("a capture must go at least 2 cells, not {value}"),
                _ if value % 2 == 1 => {
                    format!("a jump of {value} has no middle cell to capture on")
                }
                _ => continue,
            };
            let fault =
                fault(Code::InvalidCaptureDistance, piece, "capture.distance", span, message);
            self.report.add(fault.help("use an even distance; 2 jumps over a neighbour"));
        }
    }

    fn hand(&mut self, piece: &'a Piece, earlier: &[Piece]) {
        if let Some(set) = &piece.abilities.enters_behind {
            let rivals = earlier.iter().filter(|other| other.abilities.enters_behind.is_some());
            if rivals.count() == MAX_ENTERING {
                let message = format!("this is past the limit of {MAX_ENTERING} types that enter");
                self.report.add(fault(
                    Code::LimitExceeded,
                    piece,
                    "enters_behind",
                    set.span,
                    message,
                ));
            } else if piece.notation.is_royal() || !piece.abilities.requirements.is_empty() {
                let message = "a move is judged without the piece that enters, so that cannot be royal or `require` anything".into();
                self.report.add(
                    fault(Code::MisplacedWord, piece, "enters_behind", set.span, message)
                        .help("let it be placed instead"),
                );
            }
        }
        let Some(name) = &piece.demotion else { return };
        let Some(target) = self.piece(name, Code::UnknownPromotionTarget, &path(piece, "demote"))
        else {
            return;
        };
        let (message, help) = if self.game.rules.captured_to_hand.is_none() {
            (
                "captured pieces leave the game, so none is demoted".into(),
                "add `rules { captured: to_hand }`",
            )
        } else if target.abilities.in_hand.is_none() && !target.is_damaged {
            (
                format!("{} is never in a hand", quoted(&name.value)),
                "name a piece that is not royal, and has no `demote` of its own",
            )
        } else {
            return;
        };
        self.report.add(fault(Code::MisplacedWord, piece, "demote", name.span, message).help(help));
    }

    fn neutrality(&mut self, piece: &Piece) {
        let Some(span) = piece.neutrality else { return };
        let abilities = &piece.abilities;
        let mut promotions = self.game.pieces.iter().filter_map(|other| other.promotion.as_ref());
        let is_target = promotions.any(|line| matches!(&line.value, Promotion::To(names) if names.iter().any(|name| name.value == piece.name.value)));
        let may_capture = piece.notation.legs().iter().any(|leg| {
            leg.quiet != Some(Filter::default()) || leg.locust.is_some() || leg.strike.is_some()
        });
        let powers = [
            (piece.notation.is_royal(), "be royal"),
            (may_capture || !piece.captures.is_empty(), "capture"),
            (piece.promotion.is_some() || is_target, "promote, or be promoted to"),
            (!piece.castlings.is_empty(), "castle"),
            (!abilities.requirements.is_empty(), "`require` anything"),
            (abilities.zone.is_some(), "have a zone"),
            (abilities.immune_to.is_some(), "be taken in any case"),
            (abilities.enters_behind.is_some(), "enter behind another"),
        ];
        if let Some((_, power)) = powers.into_iter().find(|&(has_it, _)| has_it) {
            let message = format!("a piece that is nobody's cannot {power}");
            self.report.add(
                fault(Code::MisplacedWord, piece, "owners", span, message)
                    .help("remove that line, or this one"),
            );
        }
    }

    fn castling(&mut self, piece: &Piece, castling: &Spanned<Castling>) {
        if let Spanned { value: CastlingReach::Distance(value @ ..1), span } = castling.value.reach
        {
            let message = format!("castling must go at least 1 cell, not {value}");
            self.report.add(fault(
                Code::InvalidCastlingDistance,
                piece,
                "castle.distance",
                span,
                message,
            ));
        }
        for partner in &castling.value.partners {
            self.piece(partner, Code::UnknownCastlingPartner, &path(piece, "castle.partner"));
        }
    }

    fn promotion(&mut self, piece: &Piece, target: &Name) {
        const FIELD: &str = "promotion.target_piece_name";
        let (name, target_name) = (quoted(&piece.name.value), quoted(&target.value));
        if target.value == piece.name.value {
            let fault = fault(
                Code::SelfPromotionTarget,
                piece,
                FIELD,
                target.span,
                format!("{name} promotes to itself"),
            );
            self.report.add(fault.help("name another piece, or remove the line"));
            return;
        }
        let Some(promoted) = self.piece(target, Code::UnknownPromotionTarget, &path(piece, FIELD))
        else {
            return;
        };
        let players = self.game.players.iter().map(|player| &player.name);
        let barred =
            players.filter(|player| piece.can_belong_to(player) && !promoted.can_belong_to(player));
        let barred = list(barred.map(|player| quoted(&player.value)), "and");
        if !barred.is_empty() && !piece.is_damaged && !self.has_unknown_owner(promoted) {
            let message = format!("{barred} can own {name} but not {target_name}");
            self.report.add(
                fault(Code::IncompatiblePromotionOwners, piece, FIELD, target.span, message)
                    .related(promoted.name.span, "declared here")
                    .help(format!("add {barred} to the owners of {target_name}")),
            );
        }
    }
}

fn path(piece: &Piece, field: &str) -> String {
    format!("pieces.{}.{field}", piece.name.value)
}

fn fault(code: Code, piece: &Piece, field: &str, span: Span, message: String) -> Diagnostic {
    Diagnostic::new(code, path(piece, field), span, message)
}
