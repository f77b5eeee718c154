//! What was wrong with a line, and at which key.

use std::fmt::{self, Display, Write};

use serde::de::{self, Expected, Unexpected};

use crate::text;

/// Boxed, because every value read returns a `Result` with room for it.
#[derive(Debug)]
pub(crate) struct Misread(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    /// Innermost first: it is built as the error unwinds.
    path: Vec<Segment>,
}

#[derive(Debug)]
enum Cause {
    Message(String),
    Limit(String),
    Unknown { what: &'static str, name: String, known: Vec<&'static str> },
}

#[derive(Debug)]
enum Segment {
    Key(String),
    Index(usize),
}

/// Text from the file, made fit for one short line of a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut short = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST => return short + "…",
            '"' | '\'' | '\\' => short.push(c),
            _ => short.extend(c.escape_debug()),
        }
    }
    short
}

impl Misread {
    fn of(cause: Cause) -> Self {
        Self(Box::new(Details { cause, path: Vec::new() }))
    }

    pub(crate) fn new(message: impl Display) -> Self {
        Self::of(Cause::Message(message.to_string()))
    }

    pub(crate) fn limit(message: impl Display) -> Self {
        Self::of(Cause::Limit(message.to_string()))
    }

    pub(crate) fn unknown(what: &'static str, name: &str, known: &[&'static str]) -> Self {
        Self::of(Cause::Unknown { what, name: excerpt(name), known: known.to_vec() })
    }

    pub(crate) fn code(&self) -> &'static str {
        if matches!(self.0.cause, Cause::Limit(_)) { "limit" } else { "syntax" }
    }

    pub(crate) fn under(mut self, key: &str) -> Self {
        self.0.path.push(Segment::Key(excerpt(key)));
        self
    }

    pub(crate) fn at(mut self, index: usize) -> Self {
        self.0.path.push(Segment::Index(index));
        self
    }

    /// Adds to the names that an unknown key of this very object might have meant.
    pub(crate) fn or_one_of(mut self, names: &[&'static str]) -> Self {
        if let (Cause::Unknown { known, .. }, []) = (&mut self.0.cause, &self.0.path[..]) {
            known.retain(|name| !names.contains(name));
            known.splice(0..0, names.iter().copied());
        }
        self
    }
}

/// The known name that is a slip away from this one, or else that holds it or is held by it.
fn nearest(name: &str, known: &[&'static str]) -> Option<&'static str> {
    let name = name.to_ascii_lowercase();
    let distance = |word: &&str| strsim::osa_distance(&name, word);
    let close = |word: &&str| text::is_slip_for(&name, word);
    let related = |word: &&str| {
        word.len().min(name.len()) > 2 && (word.contains(&name) || name.contains(word))
    };
    let words = || known.iter().copied();
    words()
        .filter(close)
        .min_by_key(distance)
        .or_else(|| words().filter(related).min_by_key(distance))
}

impl Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, segment) in self.0.path.iter().rev().enumerate() {
            match segment {
                Segment::Key(key) if place == 0 => f.write_str(key)?,
                Segment::Key(key) => write!(f, ".{key}")?,
                Segment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        if !self.0.path.is_empty() {
            f.write_str(": ")?;
        }
        match &self.0.cause {
            Cause::Message(message) | Cause::Limit(message) => f.write_str(message),
            Cause::Unknown { what, name, known } => {
                write!(f, "unknown {what} `{name}`; ")?;
                match nearest(name, known) {
                    Some(meant) => write!(f, "did you mean `{meant}`").and(f.write_char('?')),
                    None if known.is_empty() => f.write_str("there are none here"),
                    None => write!(f, "expected one of `{}`", known.join("`, `")),
                }
            }
        }
    }
}

impl std::error::Error for Misread {}

impl de::Error for Misread {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Str(text) => {
                Self::new(format_args!("expected {expected}, found \"{}\"", excerpt(text)))
            }
            _ => Self::new(format_args!("expected {expected}, found {found}")),
        }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_value(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self::new(format_args!("expected {expected}, found {length} items"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("name", name, known)
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", name, known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format_args!("missing key `{name}`"))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(format_args!("repeated key `{name}`"))
    }
}
