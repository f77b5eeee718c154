//! Splits a stream into lines of text, however an editor saved it. It never waits for input
//! beyond the line that it is asked for, and never holds more than the longest line allowed.

use std::io::{self, BufRead, ErrorKind, Read};

use super::Refusal;
use super::limits::MAX_LINE_BYTES;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16 { big_endian: bool },
}

pub(super) struct Lines<R> {
    input: R,
    encoding: Encoding,
    buffer: Vec<u8>,
    number: u64,
    /// Whether the last line was left unread, for being too long.
    overlong: bool,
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
        Self { input, encoding: Encoding::Unknown, buffer: Vec::new(), number: 0, overlong: false }
    }

    /// The number of the line read last.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        while self.overlong {
            self.fill()?;
        }
        let terminated = loop {
            let terminated = self.fill()?;
            if !terminated && self.buffer.is_empty() {
                return Ok(None);
            }
            self.number += 1;
            if self.overlong || content(&self.buffer).is_some() {
                break terminated;
            }
        };
        let text = match content(&self.buffer) {
            Some(line) if !self.overlong => decode(line),
            _ => Err(too_long()),
        };
        Ok(Some(Line { number: self.number, text, unterminated: !terminated && !self.overlong }))
    }

    /// Reads as UTF-8 up to a newline or just past the limit, and tells whether it met a newline.
    fn fill(&mut self) -> io::Result<bool> {
        self.buffer.clear();
        if self.encoding == Encoding::Unknown {
            self.detect()?;
        }
        if let Encoding::Utf16 { big_endian } = self.encoding {
            self.fill_from_utf16(big_endian)?;
        } else if self.buffer.last() != Some(&b'\n') {
            let room = MAX_LINE_BYTES + 1 - self.buffer.len();
            self.input.by_ref().take(room as u64).read_until(b'\n', &mut self.buffer)?;
        }
        let terminated = self.buffer.pop_if(|last| *last == b'\n').is_some();
        self.overlong = self.buffer.len() > MAX_LINE_BYTES;
        Ok(terminated)
    }

    fn byte(&mut self) -> io::Result<Option<u8>> {
        let mut byte = [0];
        match self.input.read_exact(&mut byte) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
            outcome => outcome.map(|()| Some(byte[0])),
        }
    }

    fn detect(&mut self) -> io::Result<()> {
        self.encoding = Encoding::Utf8;
        let first = self.byte()?;
        let second = if matches!(first, Some(0xFE | 0xFF)) { self.byte()? } else { None };
        match (first, second) {
            (Some(0xFF), Some(0xFE)) => self.encoding = Encoding::Utf16 { big_endian: false },
            (Some(0xFE), Some(0xFF)) => self.encoding = Encoding::Utf16 { big_endian: true },
            _ => self.buffer.extend(first.into_iter().chain(second)),
        }
        Ok(())
    }

    fn fill_from_utf16(&mut self, big_endian: bool) -> io::Result<()> {
        /// Never part of UTF-8, so the line is refused unless it is a comment.
        const BROKEN: u8 = 0xFF;
        let mut high = None;
        while self.buffer.len() <= MAX_LINE_BYTES && self.buffer.last() != Some(&b'\n') {
            let Some(first) = self.byte()? else { break };
            let Some(second) = self.byte()? else {
                self.buffer.push(BROKEN);
                break;
            };
            let unit =
                u16::from_le_bytes(if big_endian { [second, first] } else { [first, second] });
            if high.is_none() && (0xD800..0xDC00).contains(&unit) {
                high = Some(unit);
                continue;
            }
            for decoded in char::decode_utf16(high.take().into_iter().chain([unit])) {
                match decoded {
                    Ok(c) => self.buffer.extend(c.encode_utf8(&mut [0; 4]).bytes()),
                    Err(_) => self.buffer.push(BROKEN),
                }
            }
        }
        Ok(())
    }
}
