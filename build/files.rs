//! File access whose errors name the file, and the digest of a tree of C sources.

use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::env::Result;

fn describe(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}

pub(crate) fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).map_err(describe(path))
}

/// Writes a file, and the folders that lead to it.
pub(crate) fn write(path: &Path, text: &str) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(describe(path))?;
    fs::write(path, text).map_err(describe(path))
}

/// What a folder holds, sorted. A missing folder holds nothing.
fn entries(dir: &Path) -> Result<Vec<PathBuf>> {
    if !dir.is_dir() {
        return Ok(Vec::new());
    }
    let mut paths = fs::read_dir(dir)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .map_err(describe(dir))?;
    paths.sort();
    Ok(paths)
}

/// The `.c` files directly in a folder, sorted.
pub(crate) fn c_files(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = entries(dir)?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    Ok(paths)
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(crate) fn sha256(bytes: impl AsRef<[u8]>) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The digest of every C source under the given folders of `root`, as docs/building.md defines it.
pub(crate) fn digest(root: &Path, folders: &[&str]) -> Result<String> {
    let mut pending: Vec<String> = folders.iter().map(|&folder| folder.to_owned()).collect();
    let mut sources = Vec::new();
    while let Some(folder) = pending.pop() {
        for path in entries(&root.join(&folder))? {
            let relative = format!("{folder}/{}", file_name(&path));
            if path.is_dir() {
                pending.push(relative);
            } else if [".c", ".h", ".inl"].iter().any(|suffix| relative.ends_with(suffix)) {
                sources.push(relative);
            }
        }
    }
    sources.sort();

    let mut listing = String::new();
    for relative in sources {
        let path = root.join(&relative);
        let mut bytes = fs::read(&path).map_err(describe(&path))?;
        // A checkout on Windows may have other line ends.
        if bytes.contains(&b'\r') {
            bytes.retain(|&byte| byte != b'\r');
        }
        listing += &format!("{}  {relative}\n", sha256(bytes));
    }
    Ok(sha256(listing))
}
