//! Gives every global of a library a prefix, so that the variants of an engine, and a host's own
//! copy of it, can share a program.
//!
//! The names are read from preprocessed source, which needs no tool but the compiler and includes
//! the names that upstream builds by token pasting. A header then renames each with a macro.

use std::collections::BTreeSet;

/// How the globals of Box2D, Box3D and our own C begin.
const STARTS: [&str; 3] = ["b2", "b3", "bl_"];

/// The functions and variables with external linkage that preprocessed C declares or defines.
pub(crate) fn globals(source: &str) -> BTreeSet<String> {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with('#'));
    let tokens: Vec<&str> = lines.flat_map(tokens).collect();

    let mut names = BTreeSet::new();
    let (mut depth, mut is_private, mut in_initializer, mut in_function) = (0, false, false, false);
    for (index, &token) in tokens.iter().enumerate() {
        let before = |count| index.checked_sub(count).map_or("", |index| tokens[index]);
        let after = |count| tokens.get(index + count).copied().unwrap_or("");
        match token {
            "{" | "(" | "[" => {
                if depth == 0 {
                    in_function = token == "{" && before(1) == ")" && !in_initializer;
                }
                depth += 1;
            }
            "}" | ")" | "]" => {
                depth -= 1;
                is_private &= !(depth == 0 && in_function);
            }
            ";" if depth == 0 => (is_private, in_initializer) = (false, false),
            "=" | "," if depth == 0 => in_initializer = token == "=",
            "static" | "typedef" if depth == 0 => is_private = true,
            _ if !is_private
                && !in_initializer
                && STARTS.iter().any(|start| token.starts_with(start)) =>
            {
                let is_tag = matches!(before(1), "struct" | "union" | "enum");
                // In `b2Vec2 (*name)(void)` the word before the bracket is a type.
                let is_declarator = matches!(after(1), ";" | "," | "=" | "[" | "__attribute__")
                    || after(1) == "(" && after(2) != "*";
                let is_pointer = !in_function && (before(2), before(1)) == ("(", "*");
                if depth == 0 && is_declarator && !is_tag || depth == 1 && is_pointer {
                    names.insert(token.to_owned());
                }
            }
            _ => {}
        }
    }
    names
}

/// Splits a line into words, quoted literals and single marks.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let bytes = rest.as_bytes();
        let first = *bytes.first()?;
        let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        let mut end = 1;
        if first == b'"' || first == b'\'' {
            while end < bytes.len() && bytes[end] != first {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            end = bytes.len().min(end + 1);
        } else if is_word(first) {
            while end < bytes.len() && is_word(bytes[end]) {
                end += 1;
            }
        }
        let token;
        (token, rest) = rest.split_at(end);
        Some(token)
    })
}

/// A header that renames each global, unless the command line has already redirected it.
pub(crate) fn header(prefix: &str, names: &BTreeSet<String>) -> String {
    names
        .iter()
        .map(|name| format!("#ifndef {name}\n#define {name} {prefix}_{name}\n#endif\n"))
        .collect()
}
