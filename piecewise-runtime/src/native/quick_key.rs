//! Hashes a state's fields. Both back ends use it, since the computer's choices depend on the keys.

/// Words are multiplied in pairs, each with a salt of its own, so the products do not wait for one another.
pub struct QuickKey {
    sum: u64,
    salt: u64,
    waiting: Option<u64>,
}

impl Default for QuickKey {
    #[inline(always)]
    fn default() -> Self {
        Self { sum: 0, salt: 0x243f_6a88_85a3_08d3, waiting: None }
    }
}

impl QuickKey {
    /// Takes the next word of the sets.
    #[inline(always)]
    pub fn add(&mut self, word: u64) {
        self.salt = folded(self.salt, 0x9e37_79b9_7f4a_7c15);
        match self.waiting.take() {
            Some(first) => self.sum = self.sum.wrapping_add(folded(first, word ^ self.salt)),
            None => self.waiting = Some(word ^ self.salt),
        }
    }

    /// Takes the other banks, however wide their values are stored.
    #[inline(always)]
    pub fn finish(
        mut self,
        words: &[u64],
        shorts: &[impl Copy + Into<u64>],
        bytes: &[impl Copy + Into<u64>],
    ) -> u64 {
        for &word in words {
            self.add(word);
        }
        for four in shorts.chunks(4) {
            self.add(four.iter().fold(0, |word, &short| word << 16 | short.into()));
        }
        for eight in bytes.chunks(8) {
            self.add(eight.iter().fold(0, |word, &byte| word << 8 | byte.into()));
        }
        folded(self.sum ^ 0x2d35_8dcc_aa6c_78a5, self.waiting.unwrap_or(self.salt))
    }
}

/// The two halves of a product, laid over each other.
#[inline(always)]
fn folded(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}
