//! The die faces ⚀ to ⚅, turned into digits before anything else reads them.

use std::io::{self, Cursor, Read};

const CHUNK_BYTES: u64 = 8 << 10;

/// Each glyph becomes its digit between two spaces, which takes the same three bytes.
pub fn as_digits(input: impl Read) -> impl Read {
    Glyphs { input, chunk: Cursor::default() }
}

struct Glyphs<R> {
    input: R,
    chunk: Cursor<Vec<u8>>,
}

impl<R: Read> Glyphs<R> {
    fn refill(&mut self) -> io::Result<()> {
        self.chunk.set_position(0);
        let bytes = self.chunk.get_mut();
        bytes.clear();
        self.input.by_ref().take(CHUNK_BYTES).read_to_end(bytes)?;
        let missing = match bytes[..] {
            [.., 0xe2 | 0xef] => 2,
            [.., 0xe2 | 0xef, _] => 1,
            _ => 0,
        };
        self.input.by_ref().take(missing).read_to_end(bytes)?;
        if bytes.is_ascii() {
            return Ok(());
        }
        for end in 3..=bytes.len() {
            let letter = &mut bytes[end - 3..end];
            match *letter {
                [0xe2, 0x9a, face @ 0x80..=0x85] => letter.copy_from_slice(&[b' ', face - 0x80 + b'1', b' ']),
                // Phones put a variation selector after a symbol.
                [0xef, 0xb8, 0x8e | 0x8f] => letter.fill(b' '),
                _ => {}
            }
        }
        Ok(())
    }
}

impl<R: Read> Read for Glyphs<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.refill()?;
        }
        self.chunk.read(buffer)
    }
}
