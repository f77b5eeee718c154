//! The reader. Strict and lenient reading are one grammar, and differ only in [`Place::habit`].

use std::borrow::Cow;
use std::str::SplitWhitespace;

use super::write::is_name;
use super::{Bone, ReadCause, ReadError, Rig};
use crate::math::DVec3;
use crate::text;

/// What a rig file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedRig {
    /// The name in the header.
    pub name: String,
    /// The bones, which need not be admissible.
    pub rig: Rig,
}

/// Reads the strict format: exactly the texts that [`write`](super::write()) emits.
///
/// Parents, limits and axes are read as they stand; [`Rig::check`] judges them.
///
/// # Errors
/// The first departure from the format, with its line and field.
pub fn read(text: impl AsRef<[u8]>) -> Result<NamedRig, ReadError> {
    parse(text.as_ref(), true)
}

/// Reads a rig as editors save it and people type it: with a byte-order mark, in UTF-16 with its
/// mark, with any line ends, blank lines and spacing, and with numbers such as `1.0` or `5e-1`.
///
/// # Errors
/// Whatever leaves the meaning in doubt, such as a wrong count, a missing field or `1,5`.
pub fn read_lenient(text: impl AsRef<[u8]>) -> Result<NamedRig, ReadError> {
    parse(text.as_ref(), false)
}

/// The line, counted from 1, on which a text that either reader accepts has a bone, or with `None`
/// its header. It says where to mend what [`Rig::check`] refuses.
pub fn line_of(text: impl AsRef<[u8]>, bone: Option<usize>) -> usize {
    let text = decode(text.as_ref(), Place { line: 1, strict: false });
    let text = text.and_then(|text| unify_line_ends(text, false)).unwrap_or_default();
    let mut records = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    records.nth(bone.map_or(0, |bone| bone.saturating_add(1))).map_or(1, |(line, _)| line)
}

fn parse(bytes: &[u8], strict: bool) -> Result<NamedRig, ReadError> {
    let start = Place { line: 1, strict };
    let text = unify_line_ends(decode(bytes, start)?, strict)?;
    if text.trim().is_empty() {
        return Err(start.error(None, ReadCause::Empty));
    }

    let mut header = None;
    // The rig grows with the lines that are there. The header's count reserves nothing.
    let mut rig = Rig::new();
    let mut place = start;
    for (line, content) in (1..).zip(text.split_terminator('\n')) {
        place = Place { line, strict };
        let Some(mut fields) = Fields::of(content, place)? else { continue };
        if header.is_none() {
            header = Some((place, fields.header()?));
        } else {
            // `push` refuses only non-finite numbers, and `Fields::number` lets none through.
            let _ = rig.push(fields.bone(rig.len())?);
        }
        fields.end()?;
    }

    let (top, (name, declared)) = header.ok_or(start.error(None, ReadCause::Empty))?;
    if declared != rig.len() {
        return Err(top.error(Some("bones"), ReadCause::BoneCount { declared, found: rig.len() }));
    }
    if text.ends_with('\n') {
        place.habit(None, ReadCause::FinalNewline)?;
    }
    Ok(NamedRig { name: name.to_owned(), rig })
}

fn decode(bytes: &[u8], start: Place) -> Result<String, ReadError> {
    if let Some(encoding) = text::mark(bytes) {
        let is_utf8 = encoding == encoding_rs::UTF_8;
        start.habit(None, if is_utf8 { ReadCause::ByteOrderMark } else { ReadCause::Utf16 })?;
    }
    let text = String::from_utf8(text::to_utf8(bytes)).map_err(|error| {
        let before = error.as_bytes().utf8_chunks().next().map_or("", |chunk| chunk.valid());
        start.after(before).error(None, ReadCause::Encoding)
    })?;
    match text.split_once('\0') {
        Some((before, _)) => Err(start.after(before).error(None, ReadCause::Nul)),
        None => Ok(text),
    }
}

fn unify_line_ends(text: String, strict: bool) -> Result<String, ReadError> {
    let Some((before, _)) = text.split_once('\r') else { return Ok(text) };
    Place { line: 1, strict }.after(before).habit(None, ReadCause::CarriageReturn)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// A line, and how it is being read.
#[derive(Clone, Copy)]
struct Place {
    line: usize,
    strict: bool,
}

impl Place {
    fn after(self, text: &str) -> Self {
        Self { line: self.line + text.matches('\n').count(), ..self }
    }

    fn error(self, field: Option<&'static str>, cause: ReadCause) -> ReadError {
        ReadError { line: self.line, field, cause }
    }

    /// A departure from the format that changes no meaning: an error only when strict.
    fn habit(self, field: Option<&'static str>, cause: ReadCause) -> Result<(), ReadError> {
        if self.strict { Err(self.error(field, cause)) } else { Ok(()) }
    }
}

/// The words of one line that are still to be read.
struct Fields<'a> {
    words: SplitWhitespace<'a>,
    place: Place,
}

impl<'a> Fields<'a> {
    /// `None` for a blank line.
    fn of(line: &'a str, place: Place) -> Result<Option<Self>, ReadError> {
        if line.trim().is_empty() {
            return place.habit(None, ReadCause::BlankLine).map(|()| None);
        }
        let spacing = [
            (line.contains('\t'), "there is a tab"),
            (line.contains(|c: char| c.is_whitespace() && c != ' '), "there is a special space"),
            (line.starts_with(' '), "there is a leading space"),
            (line.ends_with(' '), "there is a trailing space"),
            (line.contains("  "), "there are two spaces in a row"),
        ];
        if let Some((_, what)) = spacing.into_iter().find(|&(found, _)| found) {
            place.habit(None, ReadCause::Spacing(what))?;
        }
        Ok(Some(Self { words: line.split_whitespace(), place }))
    }

    fn header(&mut self) -> Result<(&'a str, usize), ReadError> {
        self.keyword("rig")?;
        let name = self.word("name")?;
        if !is_name(name) {
            let expected = "a name without control characters or a byte-order mark";
            return Err(self.unexpected(Some("name"), name, expected));
        }
        self.keyword("bones")?;
        let count = self.word("bones")?;
        Ok((name, self.whole("bones", count, "a count")?))
    }

    fn bone(&mut self, index: usize) -> Result<Bone, ReadError> {
        let spatial = self.one_of("record", &["bone", "bone3"])? == "bone3";
        let word = self.word("index")?;
        let expected = format!("{index}, since bones are numbered in order from 0");
        if self.whole("index", word, &expected)? != index {
            return Err(self.unexpected(Some("index"), word, &expected));
        }

        self.keyword("parent")?;
        let word = self.word("parent")?;
        let parent = if loose_integer(word) == Some(-1) {
            self.spelt("parent", word, "-1").map(|()| None)?
        } else {
            Some(self.whole("parent", word, "a bone's index or -1")?)
        };

        self.keyword("at")?;
        let (x, y) = (self.number("at.x")?, self.number("at.y")?);
        let offset = DVec3::new(x, y, if spatial { self.number("at.z")? } else { 0.0 });
        self.keyword("len")?;
        let length = self.number("len")?;
        let axis = if spatial {
            self.keyword("axis")?;
            DVec3::new(self.number("axis.x")?, self.number("axis.y")?, self.number("axis.z")?)
        } else {
            DVec3::Z
        };
        self.keyword("lim")?;
        let (lower, upper) = (self.number("lim.lower")?, self.number("lim.upper")?);

        let bone = Bone { parent, offset, length, axis, lower, upper };
        if spatial && bone.is_planar() {
            self.place.habit(Some("record"), ReadCause::PlanarAsSpatial)?;
        }
        Ok(bone)
    }

    fn end(mut self) -> Result<(), ReadError> {
        match self.words.next() {
            Some(word) => Err(self.unexpected(None, word, "the end of the line")),
            None => Ok(()),
        }
    }

    fn word(&mut self, field: &'static str) -> Result<&'a str, ReadError> {
        self.words.next().ok_or(self.place.error(Some(field), ReadCause::Missing))
    }

    fn keyword(&mut self, keyword: &'static str) -> Result<(), ReadError> {
        self.one_of(keyword, &[keyword]).map(drop)
    }

    fn one_of<'k>(&mut self, field: &'static str, keys: &[&'k str]) -> Result<&'k str, ReadError> {
        let word = self.word(field)?;
        let Some(key) = keys.iter().find(|key| key.eq_ignore_ascii_case(word)) else {
            let expected = format!("\"{}\"", keys.join("\" or \""));
            return Err(self.unexpected(Some(field), word, &expected));
        };
        self.spelt(field, word, key).map(|()| *key)
    }

    fn whole(&self, field: &'static str, word: &str, expected: &str) -> Result<usize, ReadError> {
        let whole = loose_integer(word).and_then(|integer| usize::try_from(integer).ok());
        let whole = whole.ok_or_else(|| self.unexpected(Some(field), word, expected))?;
        self.spelt(field, word, &whole.to_string()).map(|()| whole)
    }

    fn number(&mut self, field: &'static str) -> Result<f64, ReadError> {
        let word = self.word(field)?;
        let Ok(number) = plain_minus(word).parse::<f64>() else {
            // "1,500" could be either of two numbers, so even a lenient reader does not guess.
            let comma = word.contains(',');
            let expected =
                if comma { "a number with a decimal point and no comma" } else { "a number" };
            return Err(self.unexpected(Some(field), word, expected));
        };
        if !number.is_finite() {
            return Err(self.place.error(Some(field), ReadCause::NotFinite(excerpt(word))));
        }
        // Adding 0 turns −0 into 0, as building a rig does.
        self.spelt(field, word, &(number + 0.0).to_string()).map(|()| number)
    }

    fn spelt(&self, field: &'static str, word: &str, expected: &str) -> Result<(), ReadError> {
        if word == expected {
            return Ok(());
        }
        let cause = ReadCause::Spelling { found: excerpt(word), expected: expected.to_owned() };
        self.place.habit(Some(field), cause)
    }

    fn unexpected(&self, field: Option<&'static str>, word: &str, expected: &str) -> ReadError {
        if word.starts_with('#') || word.starts_with("//") {
            return self.place.error(None, ReadCause::Comment);
        }
        let cause = ReadCause::Unexpected { found: excerpt(word), expected: expected.to_owned() };
        self.place.error(field, cause)
    }
}

/// An integer in any spelling, such as `+1`, `01` or `1.0`.
fn loose_integer(word: &str) -> Option<i128> {
    let digits = match word.split_once('.') {
        Some((digits, fraction)) if fraction.bytes().all(|digit| digit == b'0') => digits,
        _ => word,
    };
    plain_minus(digits).parse().ok()
}

/// Word processors and web pages put U+2212 where a hyphen was typed.
fn plain_minus(word: &str) -> Cow<'_, str> {
    word.strip_prefix('\u{2212}').map_or(word.into(), |rest| format!("-{rest}").into())
}

fn excerpt(word: &str) -> String {
    match word.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &word[..end]),
        None => word.to_owned(),
    }
}
