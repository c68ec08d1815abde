//! Comments, and the lines that branch off the one that is shown.

use super::{Controller, move_list};
use crate::notice::Notice;
use piecewise_records::NodeId;
use piecewise_runtime::notation::quoted;

impl Controller {
    fn node(&self) -> NodeId {
        self.move_list.node_after(self.ply)
    }

    /// Whether the last position of the main line is being looked at.
    pub(super) fn is_at_end(&self) -> bool {
        self.ply == self.move_list.len() && self.move_list.fork().is_none()
    }

    /// The comments on the latest move, or at the start on the whole game.
    pub fn comments(&self) -> Vec<&str> {
        self.transcript.comments(self.node()).collect()
    }

    /// What follows a move in the list: its judgements, `*` for a comment, and `~` where it has rivals.
    pub fn move_signs(&self, ply: usize) -> String {
        let (transcript, [parent, node]) =
            (&self.transcript, [ply, ply + 1].map(|it| self.move_list.node_after(it)));
        // Clocks and the like are for programs.
        let has_comment = transcript.comments(node).any(|text| !text.starts_with("[%"));
        let signs = [(has_comment, "*"), (transcript.continuations(parent).count() > 1, "~")];
        transcript
            .marks(node)
            .chain(signs.into_iter().filter_map(|(is_so, sign)| is_so.then_some(sign)))
            .collect()
    }

    pub(super) fn comment(&mut self, text: &str) -> Result<(), String> {
        if text.trim().is_empty() {
            return Err("give the comment after it".into());
        }
        self.transcript.add_comment(self.node(), text);
        self.note_change();
        Ok(())
    }

    pub(super) fn uncomment(&mut self) -> Result<(), String> {
        let text = self.transcript.remove_comment(self.node()).ok_or("there is no comment here")?;
        self.notice = Some(Notice::News(format!("Removed the comment {}.", quoted(&text))));
        self.note_change();
        Ok(())
    }

    /// The moves that the record has from here, if there are several.
    pub fn continuations(&self) -> Vec<String> {
        let nodes: Vec<NodeId> = self.transcript.continuations(self.node()).collect();
        let is_hidden = piecewise_runtime::Game::is_sealed(self.state());
        let spell = |&node: &NodeId| move_list::step_text(self.state(), self.transcript.step(node));
        nodes.iter().filter(|_| nodes.len() > 1 && !is_hidden).map(spell).collect()
    }

    pub(super) fn follow_variation(&mut self, number: usize) -> Result<(), String> {
        let node = number
            .checked_sub(1)
            .and_then(|index| self.transcript.continuations(self.node()).nth(index));
        let node = node.ok_or_else(|| format!("there is no variation {number} from here"))?;
        self.move_list.rewrite(&self.transcript, self.ply, self.history.state(), Some(node));
        self.seek(self.ply + 1);
        self.players.is_paused = true;
        Ok(())
    }

    /// Goes back to where the line that is shown leaves the main one.
    pub(super) fn return_to_main_line(&mut self) -> Result<(), String> {
        let fork = self.move_list.fork().ok_or("this is the main line")?;
        self.seek(fork.min(self.ply));
        self.move_list.rewrite(&self.transcript, self.ply, self.history.state(), None);
        self.seek(self.ply);
        Ok(())
    }

    pub(super) fn promote(&mut self) {
        let line: Vec<NodeId> =
            (1..=self.move_list.len()).map(|ply| self.move_list.node_after(ply)).collect();
        self.transcript.promote(&line);
        self.move_list.forget_forks();
        self.concession = None;
        self.note_change();
    }
}
