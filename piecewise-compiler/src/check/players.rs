//! Checks the players and their order.

use piecewise_runtime::notation::quoted;

use super::Check;
use crate::diagnostic::{Code, Diagnostic, closest};
use crate::resolve;
use crate::syntax::tree::{Name, Player, Spanned};

impl<'a> Check<'a> {
    pub(super) fn players(&mut self) {
        let game = self.game;
        let names = game.players.iter().map(|player| &player.name);
        self.repeats(names, Code::DuplicatePlayer, "players", "declared");
        let is_first = |player: &&Player| {
            game.player(&player.name).is_some_and(|first| first.name == player.name)
        };
        let players: Vec<&Player> = game.players.iter().filter(is_first).collect();
        if let Some(order) = &game.turn_order {
            self.turn_order(order, &players);
        }
        for player in players {
            self.direction(player);
        }
    }

    /// Teams take turns in rotation, so that a player's allies always sit the same distance away.
    pub(super) fn teams(&mut self) {
        let (game, order) = (self.game, resolve::turn_order(self.game));
        let Some(first) = game.teams.first() else { return };
        let mut members = game.teams.iter().flat_map(|team| &team.value);
        self.repeats(members.clone(), Code::InvalidTeam, "players.team", "listed");
        if !members.all(|name| self.player(name, Code::InvalidTeam, "players.team").is_some())
            || game.may_lack.players
        {
            return;
        }
        let team_of = |player: &Player| {
            game.teams
                .iter()
                .position(|team| team.value.iter().any(|name| name.value == player.name.value))
        };
        let (teams, count) =
            (order.iter().map(|player| team_of(player)).collect::<Vec<_>>(), game.teams.len());
        let is_rotation = teams.len().is_multiple_of(count)
            && (count..teams.len()).all(|seat| teams[seat] == teams[seat - count]);
        let (span, message, help) =
            if let Some(player) = order.iter().find(|player| team_of(player).is_none()) {
                (
                    player.name.span,
                    format!("{} is in no team", quoted(&player.name.value)),
                    "add them to a `team` line",
                )
            } else if count < 2 {
                (first.span, "a game with teams needs two or more".into(), "give each team a line")
            } else if !is_rotation {
                (
                    first.span,
                    "the teams do not take turns in rotation".into(),
                    "make them the same size, and let `turn_order` go from one team to the next",
                )
            } else {
                return;
            };
        self.report
            .add(Diagnostic::new(Code::InvalidTeam, "players.team", span, message).help(help));
    }

    fn turn_order(&mut self, order: &'a Spanned<Vec<Name>>, players: &[&Player]) {
        self.repeats(order.value.iter(), Code::DuplicateTurnPlayer, "turn_order", "listed");
        let mut accounted_for = Vec::new();
        for name in &order.value {
            // A misspelt name is one mistake, not also a player left out.
            self.player(name, Code::UnknownTurnPlayer, "turn_order");
            let declared = players.iter().map(|player| player.name.value.as_str());
            let exact = declared.clone().find(|&declared| declared == name.value);
            accounted_for.extend(exact.or_else(|| closest(&name.value, declared)));
        }
        for Player { name, .. } in players {
            if !accounted_for.contains(&name.value.as_str()) {
                let message = format!("{} never gets a turn", quoted(&name.value));
                self.report.add(
                    Diagnostic::new(Code::MissingTurnPlayer, "turn_order", order.span, message)
                        .related(name.span, "declared here")
                        .help(format!("add {} to `turn_order`", quoted(&name.value))),
                );
            }
        }
    }

    fn direction(&mut self, player: &Player) {
        if player.forward.is_some() || player.is_damaged || self.game.may_lack.players {
            return;
        }
        let mut owned = self.game.pieces.iter().filter(|piece| piece.can_belong_to(&player.name));
        let need = owned.find_map(|piece| {
            let name = quoted(&piece.name.value);
            let forward =
                piece.moves.iter().chain(&piece.captures).find(|line| line.value.is_forward_only);
            let promotion = piece.promotion.as_ref();
            let leg = piece
                .notations()
                .flat_map(|notation| notation.legs())
                .find(|leg| leg.needs_facing());
            let forward = forward.map(|line| line.span).or(leg.map(|leg| leg.span));
            (forward.map(|span| (span, format!("{name} goes forward"))))
                .or(promotion.map(|line| (line.span, format!("{name} promotes on the far row"))))
        });
        if let Some((span, label)) = need {
            let name = &player.name.value;
            let message = format!("{} has no forward direction", quoted(name));
            let path = format!("players.{name}.forward");
            self.report.add(
                Diagnostic::new(Code::MissingForwardDirection, path, player.name.span, message)
                    .related(span, label)
                    .help(format!("write `player {name} {{ forward: up }}`, or `down`")),
            );
        }
    }
}
