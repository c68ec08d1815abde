//! The operations that EPD puts after a position, such as `bm e4; id "WAC.001";`.
//!
//! Test suites are kept in this form. Only the two that stand for FEN's counters say anything about
//! the position.

/// The fields of a position, and the operations after them.
pub(super) fn split(text: &str) -> (&str, &str) {
    let (head, has_operations) =
        text.split_once(';').map_or((text, false), |(head, _)| (head, true));
    let is_opcode = |word: &&str| {
        // People leave the `;` off the last operation, but any other word there is a mistake.
        let is_word = word.starts_with(|first: char| first.is_ascii_alphabetic());
        has_operations && is_word && !word.contains('=') || ["bm", "am", "id"].contains(word)
    };
    let first = head.split_whitespace().skip(4).find(is_opcode);
    text.split_at(first.map_or(head.len(), |word| word.as_ptr().addr() - text.as_ptr().addr()))
}

/// The first operand of the operation `opcode`.
pub(super) fn operand<'a>(operations: &'a str, opcode: &str) -> Option<&'a str> {
    // Every other part is in quotation marks.
    let mut operations = operations.split('"').step_by(2).flat_map(|part| part.split(';'));
    operations.find_map(|operation| {
        let mut words = operation.split_whitespace();
        words.next().filter(|&word| word == opcode).and(words.next())
    })
}
