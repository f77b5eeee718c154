//! Runs the command line in a folder of its own.

#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A directory whose one file, `a`, is also standard input.
pub(crate) struct Scratch(pub(crate) TempDir);

impl Scratch {
    pub(crate) fn new(contents: impl AsRef<[u8]>) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        scratch.write("a", contents);
        scratch
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boxlock"));
        command.current_dir(&self.0).args(arguments.split(' '));
        command.stdin(fs::File::open(self.0.path().join("a")).unwrap());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// The status, standard output and standard error.
    pub(crate) fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }
}
