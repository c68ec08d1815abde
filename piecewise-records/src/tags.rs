//! A record's tags, in the order that they were given.

/// The tags that PGN asks for, in order, with their values when nothing is known.
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Names and values. No two names differ only in letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tags(pub Vec<(String, String)>);

impl Tags {
    fn index(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        Some(&self.0[self.index(name)?].1)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        match self.index(name) {
            Some(index) => value.clone_into(&mut self.0[index].1),
            None => self.0.push((name.into(), value.into())),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<String> {
        Some(self.0.remove(self.index(name)?).1)
    }
}
