//! What every reader of files needs: their bytes as UTF-8, and an eye for a misspelt name.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

/// Stands for bytes that are not text. It is never part of UTF-8, so each reader decides for itself
/// what they mean: in a comment, nothing.
const BROKEN: u8 = 0xFF;

/// Turns UTF-8, or UTF-16 with its byte-order mark, into UTF-8 without a mark, a piece at a time.
pub(crate) struct Decoder(encoding_rs::Decoder);

impl Decoder {
    pub(crate) fn new() -> Self {
        Self(UTF_8.new_decoder())
    }

    /// Appends a piece to `text`. An empty piece says that the input has ended.
    pub(crate) fn push(&mut self, mut bytes: &[u8], text: &mut Vec<u8>) {
        let is_last = bytes.is_empty();
        let mut decoded = [0; 1024];
        loop {
            let (outcome, read, written) =
                self.0.decode_to_utf8_without_replacement(bytes, &mut decoded, is_last);
            text.extend(&decoded[..written]);
            bytes = &bytes[read..];
            match outcome {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => text.push(BROKEN),
            }
        }
        if is_last {
            // A terminal can go on after its end, and a finished decoder would panic.
            self.0 = self.0.encoding().new_decoder_without_bom_handling();
        }
    }
}

/// A whole file, through a [`Decoder`].
pub(crate) fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    let (mut decoder, mut text) = (Decoder::new(), Vec::with_capacity(bytes.len()));
    decoder.push(bytes, &mut text);
    decoder.push(&[], &mut text);
    text
}

/// The encoding that a file's byte-order mark names, if it has one.
pub(crate) fn mark(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding)
}

/// Whether a name is a slip or two away from a known one, which is in lower case.
pub(crate) fn is_slip_for(name: &str, known: &str) -> bool {
    let allowed = known.len().max(name.len()) / 3;
    strsim::osa_distance(&name.to_ascii_lowercase(), known) <= allowed
}
