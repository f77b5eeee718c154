//! Splits a stream into lines of text, however an editor saved it. It never waits for input
//! beyond the line that it is asked for, and never holds more than the longest line allowed.

use std::io::{self, BufRead, ErrorKind};

use super::Refusal;
use super::limits::MAX_LINE_BYTES;
use crate::text::Decoder;

/// Appends a piece of input to a line, as UTF-8.
type Decode = Box<dyn FnMut(&[u8], &mut Vec<u8>) + Send + Sync>;

pub(super) struct Lines<R> {
    input: R,
    decode: Decode,
    buffer: Vec<u8>,
    number: u64,
    /// Whether the rest of the last line was left unread, for being too long.
    unfinished: bool,
}

/// A line that is neither blank nor a comment.
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) text: Result<&'a str, Refusal>,
    /// Whether the input ended before a newline did.
    pub(super) unterminated: bool,
}

impl Line<'_> {
    /// Whether it looks like a write that a crash cut short.
    pub(super) fn is_cut_off(&self) -> bool {
        let whole = |text: &&str| serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
        self.unterminated && !self.text.as_ref().is_ok_and(whole)
    }
}

/// A line without its byte-order mark, or `None` if it is blank or a comment.
pub(super) fn content(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii_end();
    let start = line.trim_ascii_start();
    let is_comment = start.starts_with(b"//") || start.starts_with(b"#");
    // In a file with bare CRs, or in a host's string, a comment would swallow the lines after it.
    let is_one_line = || !has_bare_return(start) && !start.contains(&b'\n');
    (!(start.is_empty() || is_comment && is_one_line())).then_some(line)
}

fn has_bare_return(line: &[u8]) -> bool {
    line.contains(&b'\r') && line.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n')
}

pub(super) fn decode(line: &[u8]) -> Result<&str, Refusal> {
    if line.len() > MAX_LINE_BYTES {
        return Err(too_long());
    }
    let advice = "save the file as UTF-8, or as UTF-16 with a byte-order mark";
    if line.iter().take(4).any(|&byte| byte == 0) {
        return Err(Refusal::new("syntax", format!("the line holds zero bytes: {advice}")));
    }
    if has_bare_return(line.trim_ascii_start()) {
        return Err(Refusal::new(
            "syntax",
            "lines end in a bare CR: save the file with LF or CRLF",
        ));
    }
    str::from_utf8(line).map_err(|error| {
        let byte = error.valid_up_to() + 1;
        Refusal::new("syntax", format!("byte {byte} of the line is not valid text: {advice}"))
    })
}

fn too_long() -> Refusal {
    Refusal::new("limit", format!("the line is too long: the limit is {MAX_LINE_BYTES} bytes"))
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let mut decoder = Decoder::new();
        Self::with(input, Box::new(move |piece, line| decoder.push(piece, line)))
    }

    /// For UTF-8. A program that reads nothing else leaves out the decoder's 150 kB of tables.
    pub(super) fn of_utf8(input: R) -> Self {
        Self::with(input, Box::new(|piece, line| line.extend(piece)))
    }

    fn with(input: R, decode: Decode) -> Self {
        Self { input, decode, buffer: Vec::new(), number: 0, unfinished: false }
    }

    /// The number of the line read last.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        while self.unfinished {
            self.fill()?;
        }
        let terminated = loop {
            let terminated = self.fill()?;
            if !terminated && self.buffer.is_empty() {
                return Ok(None);
            }
            self.number += 1;
            if self.is_overlong() || content(&self.buffer).is_some() {
                break terminated;
            }
        };
        let text = match content(&self.buffer) {
            Some(line) if !self.is_overlong() => decode(line),
            _ => Err(too_long()),
        };
        Ok(Some(Line { number: self.number, text, unterminated: !terminated && !self.unfinished }))
    }

    fn is_overlong(&self) -> bool {
        self.buffer.len() > MAX_LINE_BYTES
    }

    /// Reads as UTF-8 up to a newline or just past the limit, and tells whether it met a newline.
    fn fill(&mut self) -> io::Result<bool> {
        const LONGEST_PIECE: usize = 16 << 10;
        self.buffer.clear();
        let mut longest = LONGEST_PIECE;
        while self.buffer.last() != Some(&b'\n') && !self.is_overlong() {
            let waiting = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                waiting => waiting?,
            };
            let length = (&waiting[..waiting.len().min(longest)]).skip_until(b'\n')?;
            let piece = &waiting[..length];
            (self.decode)(piece, &mut self.buffer);
            longest = match piece.last() {
                None => break,
                // In UTF-16 this may be half of a newline, which the next byte would end.
                Some(b'\n') => 1,
                Some(_) => LONGEST_PIECE,
            };
            self.input.consume(length);
        }
        let terminated = self.buffer.pop_if(|last| *last == b'\n').is_some();
        self.unfinished = self.is_overlong() && !terminated;
        Ok(terminated)
    }
}
