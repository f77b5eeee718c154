//! Whole files in and out, with errors that name the path, and lines of JSON.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Display, Path};

use crate::failure::Failure;

/// Whether `path` is `-`, which stands for standard input.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a message calls an input.
pub(crate) fn name(path: &Path) -> Display<'_> {
    if is_stdin(path) { Path::new("standard input") } else { path }.display()
}

pub(crate) fn print_json(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Whether two paths lead to one existing file, so that writing one would destroy the other.
///
/// On Unix this sees through hard links, and through `-` to a file that standard input reads.
pub(crate) fn same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;
        let stdin = || fs::File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata();
        let first = if is_stdin(a) { stdin() } else { fs::metadata(a) };
        if let (Ok(a), Ok(b)) = (first, fs::metadata(b)) {
            return a.is_file() && (a.dev(), a.ino()) == (b.dev(), b.ino());
        }
    }
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// Reads a whole file, or standard input for `-`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let bytes = if is_stdin(path) {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        fs::read(path)
    };
    bytes.map_err(|error| Failure::usage(format_args!("cannot read {}: {error}", name(path))))
}

/// Writes a whole file atomically: after any failure, the path holds what it held before.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| Failure::usage(unwritten(path, error)))
}

pub(crate) fn unwritten(path: &Path, error: io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, permissions) = match fs::metadata(path) {
        // A device or a pipe is written to, not replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        // A rename would succeed here, since it asks only the directory.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Resolved, so that a symbolic link stays one.
        Ok(old) => (fs::canonicalize(path)?, Some(old.permissions())),
        // A link to nothing yet, where there is nothing to lose.
        Err(_) if path.is_symlink() => return fs::write(path, bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error),
    };
    // Beside the target, because a rename is atomic only within one file system. `create_new`
    // gives it the mode of any new file, where `tempfile` alone would make it private.
    let directory = target.parent().unwrap_or(&target);
    let mut draft =
        tempfile::Builder::new().make_in(directory, |path| fs::File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}
