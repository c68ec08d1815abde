//! Bytes to text, for rules and records alike.
//!
//! The libraries decide everything: `encoding_rs_io` follows a byte order mark, and `chardetng`
//! names the encoding of the rest. They are asked about one block at a time, so that a file of any
//! size is read in little memory.

use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// `chardetng` is quick up to the first byte that is not ASCII and slow after it, so blocks are small.
const BLOCK: u64 = 1 << 12;
const LONGEST_WORD: u64 = 1 << 20;
/// `chardetng` takes its expectations from a country's domain. A few accents are too little to go
/// on, and this makes it take them for Windows-1252.
const WESTERN: &[u8] = b"fr";

/// The text of some bytes, a block at a time.
pub struct Text<R>(BufReader<DecodeReaderBytes<R, Vec<u8>>>);

impl<R: Read> Text<R> {
    pub fn new(input: R) -> Self {
        let mut builder = DecodeReaderBytesBuilder::new();
        Self(BufReader::new(builder.utf8_passthru(true).strip_bom(true).build(input)))
    }

    fn block(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.0.by_ref().take(BLOCK).read_to_end(&mut bytes)?;
        // A space is never part of a longer character.
        self.0.by_ref().take(LONGEST_WORD).read_until(b' ', &mut bytes)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes, true);
        Ok(detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(&bytes).0.into_owned())
    }
}

impl<R: Read> Iterator for Text<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.block()).filter(|block| !block.as_ref().is_ok_and(String::is_empty))
    }
}
