//! A quick hash whose values never change, since saved games hold them.

use core::hash::{BuildHasherDefault, Hash, Hasher};

/// A map that keeps the order in which its keys came, so that results never depend on hashes.
pub type HashedMap<K, V> = indexmap::IndexMap<K, V, BuildHasherDefault<Mixer>>;

/// A set that does the same.
pub type HashedSet<K> = indexmap::IndexSet<K, BuildHasherDefault<Mixer>>;

/// Hashes integers alike on every platform.
#[derive(Clone, Debug, Default)]
pub struct Mixer(u64);

impl Mixer {
    /// The hash of one value, which may differ between platforms and versions.
    #[inline]
    pub fn of(value: &impl Hash) -> u64 {
        let mut mixer = Self::default();
        value.hash(&mut mixer);
        mixer.finish()
    }
}

impl Hasher for Mixer {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        let mut last = self.clone();
        last.write_u64(0);
        last.0
    }
}
