//! Fills lines with the words of a game, as the export forms ask.

/// In bytes. The standards allow 80 with the line's end.
const WIDTH: usize = 79;

/// Pieces of text that no line break may fall within. One that ends in `\n` ends its line.
#[derive(Default)]
pub(super) struct Layout {
    pieces: Vec<String>,
    /// Whether a bracket waits for the piece that it opens.
    is_opening: bool,
}

impl Layout {
    pub fn push(&mut self, piece: String) {
        let is_opening = std::mem::take(&mut self.is_opening);
        match self.pieces.last_mut() {
            Some(bracket) if is_opening && piece.len() < WIDTH => bracket.push_str(&piece),
            _ => self.pieces.push(piece),
        }
    }

    pub fn open(&mut self) {
        self.pieces.push("(".into());
        self.is_opening = true;
    }

    pub fn close(&mut self) {
        match self.pieces.last_mut() {
            Some(last) if last.len() < WIDTH && !last.ends_with('\n') => last.push(')'),
            _ => self.pieces.push(")".into()),
        }
    }

    /// A comment in braces. One that holds a `}` has to run to the end of a line, after `lead`.
    pub fn comment(&mut self, text: &str, lead: char) {
        if text.contains('}') {
            let lines = fill(text.split(' ').map(String::from), WIDTH - 2);
            return lines.lines().for_each(|line| self.push(format!("{lead} {line}\n")));
        }
        let whole = format!("{{{text}}}");
        if whole.len() <= WIDTH {
            return self.push(whole);
        }
        let mut pieces: Vec<String> = Vec::new();
        for word in whole.split(' ') {
            match pieces.last_mut() {
                // Readers give a meaning to these at the start of a line, even in a comment.
                Some(last) if word.starts_with(['[', '%', '>']) => last.extend([" ", word]),
                _ => pieces.push(word.into()),
            }
        }
        pieces.into_iter().for_each(|piece| self.push(piece));
    }

    pub fn finish(self) -> String {
        fill(self.pieces, WIDTH)
    }
}

fn fill(pieces: impl IntoIterator<Item = String>, width: usize) -> String {
    let (mut text, mut line_start) = (String::new(), 0);
    for piece in pieces {
        let used = text.len() - line_start;
        if used > 0 && used + 1 + piece.trim_end().len() <= width {
            text.push(' ');
        } else if used > 0 {
            text.push('\n');
            line_start = text.len();
        }
        text.push_str(&piece);
        if piece.ends_with('\n') {
            line_start = text.len();
        }
    }
    text
}
