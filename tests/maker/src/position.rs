//! The first field of a FEN, as rows of cells. An empty cell is an empty string.

/// The cells of each row, from the top.
pub fn read(field: &str) -> Vec<Vec<String>> {
    field.split('/').map(read_row).collect()
}

fn read_row(mut rest: &str) -> Vec<String> {
    let mut cells = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '0'..='9' => rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(rest.len()),
            '(' => rest.find(')').map_or(rest.len(), |close| close + 1),
            '+' => 2,
            _ => first.len_utf8() + usize::from(rest[first.len_utf8()..].starts_with('~')),
        };
        let (item, after) = rest.split_at(length);
        cells.extend(
            item.parse().map_or_else(|_| vec![item.into()], |run| vec![String::new(); run]),
        );
        rest = after;
    }
    cells
}

/// The field that [`read`] turns into `rows`.
pub fn write(rows: &[Vec<String>]) -> String {
    let write_row = |row: &Vec<String>| -> String {
        let runs = row.chunk_by(|a, b| a.is_empty() && b.is_empty());
        runs.map(|run| if run[0].is_empty() { run.len().to_string() } else { run[0].clone() })
            .collect()
    };
    rows.iter().map(write_row).collect::<Vec<_>>().join("/")
}
