//! Whether the cargo that runs this build was told to stay off the network.
//!
//! A cargo that the build starts inherits `CARGO_NET_OFFLINE` and the configuration files, but not
//! the command line, and cargo tells a build script nothing of it. So it is read from the system.

use std::path::Path;
use std::process::Command;

use super::env::Result;

/// An error gives the reason not to go online.
pub(crate) fn may_fetch(cargo: &dyn Fn() -> Command, dirs: &[&Path]) -> Result<()> {
    let call = parent_command_line()
        .ok_or("The build stayed offline, since it cannot tell whether cargo was told to.")?;
    let listings = dirs.iter().filter_map(|dir| output(cargo().arg("--list").current_dir(dir)));
    match forbidding_word(&call, &listings.collect::<String>()) {
        Some(word) => Err(format!("The build stayed offline, since cargo was given `{word}`.")),
        None => Ok(()),
    }
}

/// The word of a call that forbids the network. `listing` is what `cargo --list` prints, where an
/// alias is a line such as `b    alias: build`.
pub(crate) fn forbidding_word(call: &str, listing: &str) -> Option<String> {
    let call = call.replace('\0', " ").replace(['"', '\''], "");
    let call = call.replace(" =", "=").replace("= ", "=");
    // What follows `--` is for the program that cargo runs.
    let mut words: Vec<&str> = call.split_whitespace().take_while(|word| *word != "--").collect();
    let mut aliases: Vec<_> =
        listing.lines().filter_map(|line| line.split_once("alias:")).collect();
    while let Some(used) = aliases.iter().position(|(name, _)| words.contains(&name.trim())) {
        words.extend(
            aliases.swap_remove(used).1.split_whitespace().take_while(|word| *word != "--"),
        );
    }
    let forbids = |word: &&str| {
        matches!(*word, "--offline" | "--frozen") || word.ends_with("net.offline=true")
    };
    words.into_iter().find(forbids).map(str::to_owned)
}

#[cfg(unix)]
fn parent_command_line() -> Option<String> {
    let parent = std::os::unix::process::parent_id().to_string();
    match std::fs::read(format!("/proc/{parent}/cmdline")) {
        Ok(bytes) => Some(String::from_utf8_lossy(&bytes).into_owned()),
        Err(_) => output(Command::new("ps").args(["-ww", "-o", "args=", "-p", &parent])),
    }
}

#[cfg(not(unix))]
fn parent_command_line() -> Option<String> {
    let script = format!(
        "$parent = (Get-CimInstance Win32_Process -Filter 'ProcessId={}').ParentProcessId; \
         (Get-CimInstance Win32_Process -Filter ('ProcessId=' + $parent)).CommandLine",
        std::process::id()
    );
    output(Command::new("powershell").args(["-NoProfile", "-NonInteractive", "-Command", &script]))
}

fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
        .filter(|text| !text.trim().is_empty())
}
