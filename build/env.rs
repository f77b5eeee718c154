//! What the build reads from its environment, and how it fails.

use std::env;

/// An error is a message for whoever runs the build, saying what to do.
pub(crate) type Result<T> = std::result::Result<T, String>;

/// A variable that cargo always gives a build script.
pub(crate) fn cargo_var(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("cargo's {name}: {error}"))
}

/// A variable that the user may set. An empty one counts as unset.
pub(crate) fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    let value = env::var_os(name)?.to_string_lossy().into_owned();
    (!value.trim().is_empty()).then_some(value)
}
