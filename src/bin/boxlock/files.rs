//! Whole files in and out, with errors that name the path, and lines of JSON.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Display, Path, PathBuf};

use tempfile::NamedTempFile;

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

/// Says something on standard error that does not change the exit status.
pub(crate) fn warn(path: &Path, message: impl std::fmt::Display) {
    // If standard error is gone, there is nobody to warn.
    let _ = writeln!(io::stderr(), "warning: {}: {message}", name(path));
}

/// Whether two paths lead to one file, so that writing one would destroy the other.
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
    !is_stdin(a) && place(a).is_some_and(|a| Some(a) == place(b))
}

/// Where a file is, or would be once it was created.
fn place(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    })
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
    replace(path, |draft| fs::write(draft, bytes))
        .map_err(|error| Failure::usage(unwritten(path, error)))
}

pub(crate) fn unwritten(path: &Path, error: io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

/// Replaces a file whole or not at all. `fill` writes to the path that it is given, which is a
/// draft that takes the file's place only if all goes well.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let Some((draft, target)) = draft(path)? else { return fill(path) };
    fill(draft.path())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}

/// Finds out ahead of a long run whether [`replace`] could begin. It leaves nothing behind.
pub(crate) fn can_replace(path: &Path) -> io::Result<()> {
    draft(path).map(drop)
}

/// An empty file, and the path whose place it is to take. A device or a pipe has none, since it is
/// written to and not replaced.
fn draft(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Ok(None),
        // A rename would succeed here, since it asks only the directory.
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // A symbolic link stays one, even if it leads to nothing yet. A loop of them has failed above.
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target.pop();
        target.push(link);
    }
    // Beside the target, because a rename is atomic only within one file system. `create_new`
    // gives it the mode of any new file, where `tempfile` alone would make it private.
    let directory = target.parent().unwrap_or(&target);
    let draft = tempfile::Builder::new().make_in(directory, |path| fs::File::create_new(path))?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(Some((draft, target)))
}
