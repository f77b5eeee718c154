//! Why a text is not a rig.

/// Where and why a text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {}{cause}", field.map(|field| format!("{field}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct ReadError {
    /// The line, counted from 1.
    pub line: usize,
    /// The field, such as `len` or `at.y`; `None` if the fault is the whole line's or the file's.
    pub field: Option<&'static str>,
    /// What is wrong there.
    pub cause: ReadCause,
}

/// What is wrong with a text. Words quoted from it are cut to 40 characters.
///
/// The variants up to [`PlanarAsSpatial`](Self::PlanarAsSpatial) change no meaning, and
/// [`read_lenient`](super::read_lenient) lets them pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadCause {
    /// The file starts with a UTF-8 byte-order mark.
    #[error("the file starts with a byte-order mark, must be plain UTF-8")]
    ByteOrderMark,
    /// The file starts with a UTF-16 byte-order mark.
    #[error("the file is UTF-16, must be UTF-8 without a byte-order mark")]
    Utf16,
    /// A line ends in CRLF or CR.
    #[error("the line ends in a carriage return (CRLF or CR), must end in LF alone")]
    CarriageReturn,
    /// The last line ends in a newline.
    #[error("the file has a final newline, must end with its last field")]
    FinalNewline,
    /// A line is blank.
    #[error("the line is blank, and the format has no blank lines")]
    BlankLine,
    /// Fields are parted by something other than one space, or a line has space at either end.
    #[error("{0}, but the format has one space between fields and none around them")]
    Spacing(&'static str),
    /// A number or keyword has another spelling than the writer's, as `1.0` has.
    #[error("{found:?} must be spelt {expected:?}")]
    Spelling {
        /// The word in the text.
        found: String,
        /// The writer's spelling.
        expected: String,
    },
    /// A planar bone is written as `bone3`.
    #[error("the bone is planar, so it must be a \"bone\" record, not \"bone3\"")]
    PlanarAsSpatial,
    /// The bytes are not text in an encoding that can be told for certain.
    #[error("the bytes are not valid text; save the file as UTF-8")]
    Encoding,
    /// There is a NUL, as in UTF-32 and in UTF-16 without its mark.
    #[error("there is a NUL byte, as in a binary file or unmarked UTF-16; save the file as UTF-8")]
    Nul,
    /// There is no header.
    #[error("the file is empty, must start with \"rig NAME bones COUNT\"")]
    Empty,
    /// A word starts with `#` or `//` where the format has a keyword or nothing.
    #[error("the format has no comments; remove this one")]
    Comment,
    /// A word is not what the format has at that place.
    #[error("found {found:?}, expected {expected}")]
    Unexpected {
        /// The word in the text.
        found: String,
        /// What belongs there, in words.
        expected: String,
    },
    /// The line ends before this field.
    #[error("missing: the line ends before it")]
    Missing,
    /// A number is NaN, infinite or beyond the range of `f64`.
    #[error("{0:?} is not a finite number")]
    NotFinite(String),
    /// The header's count is not the number of bones that follow.
    #[error("the header says {declared}, but the file has {found}")]
    BoneCount {
        /// The count in the header.
        declared: usize,
        /// The number of bone lines.
        found: usize,
    },
}
