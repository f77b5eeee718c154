//! The tokens of one line of JSON.

use std::borrow::Cow;

use super::misread::{Misread, excerpt};

pub(super) type Read<T> = Result<T, Misread>;

pub(super) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The first byte of the next token.
    pub(super) fn peek(&mut self) -> Option<u8> {
        while let Some(b' ' | b'\t' | b'\r' | b'\n') = self.byte() {
            self.at += 1;
        }
        self.byte()
    }

    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Takes a punctuation mark, if it comes next.
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.at += usize::from(found);
        found
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.peek();
        let found = self.rest().starts_with(word);
        self.at += if found { word.len() } else { 0 };
        found
    }

    /// The error for whatever comes next, where something else should.
    #[cold]
    pub(super) fn expected(&mut self, wanted: impl std::fmt::Display) -> Misread {
        let found = match self.peek() {
            None => "the end of the line".to_owned(),
            Some(b'{') => "an object".to_owned(),
            Some(b'[') => "an array".to_owned(),
            Some(b'"') => {
                let text = self.rest()[1..].split('"').next().unwrap_or_default();
                format!("the string \"{}\"", excerpt(text))
            }
            Some(_) => {
                let rest = self.rest();
                let end = rest.char_indices().skip(1).find(|(_, c)| ",:]} ".contains(*c));
                let end = if rest.starts_with([',', ':', ']', '}']) {
                    1
                } else {
                    end.map_or(rest.len(), |(at, _)| at)
                };
                format!("`{}`", excerpt(&rest[..end]))
            }
        };
        let column = self.text[..self.at].chars().count() + 1;
        Misread::new(format_args!("expected {wanted}, found {found} (column {column})"))
    }

    fn digits(&mut self) -> usize {
        let start = self.at;
        while self.byte().is_some_and(|byte| byte.is_ascii_digit()) {
            self.at += 1;
        }
        self.at - start
    }

    fn eat_any(&mut self, bytes: &[u8]) -> bool {
        let found = self.byte().is_some_and(|byte| bytes.contains(&byte));
        self.at += usize::from(found);
        found
    }

    /// The text of a number, if one comes next that JSON allows.
    pub(super) fn number(&mut self) -> Option<&'a str> {
        self.peek();
        let start = self.at;
        self.eat_any(b"-");
        let leading_zero = self.byte() == Some(b'0');
        let whole = self.digits();
        let mut sound = whole == 1 || (whole > 1 && !leading_zero);
        if self.eat_any(b".") {
            sound &= self.digits() > 0;
        }
        if self.eat_any(b"eE") {
            self.eat_any(b"+-");
            sound &= self.digits() > 0;
        }
        if !sound || self.byte().is_some_and(|byte| byte.is_ascii_alphabetic()) {
            self.at = start;
            return None;
        }
        Some(&self.text[start..self.at])
    }

    pub(super) fn string(&mut self, wanted: &str) -> Read<Cow<'a, str>> {
        if self.peek() != Some(b'"') {
            return Err(self.expected(wanted));
        }
        let (start, mut plain) = (self.at, true);
        let mut bytes = (start + 1..).zip(self.text[start + 1..].bytes());
        self.at = loop {
            match bytes.next() {
                None => return Err(Misread::new("the line ends inside a string")),
                Some((at, b'"')) => break at + 1,
                Some((_, b'\\')) => plain = bytes.next().is_none(),
                Some((_, byte)) => plain &= byte >= b' ',
            }
        };
        let quoted = &self.text[start..self.at];
        if plain {
            return Ok(Cow::Borrowed(&quoted[1..quoted.len() - 1]));
        }
        serde_json::from_str(quoted).map(Cow::Owned).map_err(|_| {
            Misread::new(format_args!("bad escape or control character in {}", excerpt(quoted)))
        })
    }
}
