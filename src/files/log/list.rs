//! A list, in which every word is a throw. A line may begin with `NAME:`, and `#` begins a comment.

use std::io::{BufRead, BufReader, Read};

use ludolab_core::Result;
use ludolab_core::input::{decode, unreadable};

use super::words::is_separator;
use super::{LineKind, Log};

/// A longer line is read in pieces, and is never a date or a total.
const PIECE_BYTES: u64 = 4096;
const MAX_WORD_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Apart,
    /// Every digit is a throw, as in `163452`.
    Packed,
}

/// What carries over from one piece of a list to the next.
#[derive(Default)]
struct Scan {
    word: Vec<u8>,
    player: Option<String>,
    in_comment: bool,
    previous: u8,
}

fn kind_of(line: &[u8]) -> Option<LineKind> {
    match line.trim_ascii_start() {
        [b'#', ..] => Some(LineKind::Comment),
        line if line.iter().all(|&byte| byte.is_ascii_digit() || is_separator(byte)) => None,
        line => LineKind::of(&String::from_utf8_lossy(line)),
    }
}

impl Log<'_> {
    pub(super) fn read_list(&mut self, input: impl Read, spacing: Spacing) -> Result<()> {
        let mut input = BufReader::new(input);
        let mut scan = Scan { previous: b'\n', ..Scan::default() };
        let mut piece = Vec::new();
        loop {
            piece.clear();
            let read = input.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut piece);
            if read.map_err(|cause| unreadable(self.path, &cause))? == 0 {
                return Ok(());
            }
            let is_whole_line = scan.previous == b'\n' && piece.ends_with(b"\n");
            if is_whole_line && let Some(kind) = kind_of(&piece) {
                self.left_out.add(self.line, kind, &decode(&piece));
                self.line += 1;
            } else {
                piece.iter().try_for_each(|&byte| self.scan(&mut scan, byte, spacing))?;
            }
        }
    }

    fn scan(&mut self, scan: &mut Scan, byte: u8, spacing: Spacing) -> Result<()> {
        let Scan { word, player, in_comment, previous } = scan;
        let is_name = word.first().is_some_and(|&first| !first.is_ascii_digit() && first != b'.');
        let is_between_packed = spacing == Spacing::Packed && word.is_empty();
        match byte {
            _ if *in_comment && byte != b'\n' => {}
            b':' if is_name => *player = Some(decode(std::mem::take(word).trim_ascii())),
            b' ' if is_name && word.len() < MAX_WORD_BYTES => word.push(byte),
            b'0'..=b'9' if is_between_packed => self.take_word(player.as_deref(), &[byte])?,
            _ if is_separator(byte) || byte == b'#' || word.len() == MAX_WORD_BYTES => {
                if !word.is_empty() && word != b"." {
                    self.take_word(player.as_deref(), word)?;
                }
                word.clear();
                *in_comment = byte == b'#';
                self.line += u64::from(byte == b'\n');
            }
            // A full stop ends throws; alone on a line, it may stand for one that is missing.
            b'.' if *previous == b'\n' => self.take_word(player.as_deref(), b".")?,
            _ => word.push(byte),
        }
        *previous = byte;
        Ok(())
    }
}
