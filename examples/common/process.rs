//! Copies of this program, which take orders and give reports as lines of JSON.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::marker::PhantomData;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Result;

/// Far longer than the slowest machine needs. Nothing else in an example depends on its speed.
const TIME_LIMIT: Duration = Duration::from_secs(300);

/// A process that takes orders `O` and gives reports `R`. It is killed when this is dropped.
pub(crate) struct Process<O, R> {
    name: String,
    child: Child,
    reports: Receiver<R>,
    deadline: Instant,
    orders: PhantomData<O>,
}

impl<O: Serialize, R: DeserializeOwned + Send + 'static> Process<O, R> {
    pub(crate) fn start(role: &str, argument: impl AsRef<OsStr>) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg(role).arg(&argument).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let reports = lines_of(child.stdout.take().ok_or("the process has no output")?);
        let name = format!("{role} {}", argument.as_ref().display());
        Ok(Self {
            name,
            child,
            reports,
            deadline: Instant::now() + TIME_LIMIT,
            orders: PhantomData,
        })
    }

    pub(crate) fn order(&mut self, order: &O) -> Result<()> {
        write_line(self.child.stdin.as_mut().ok_or("the process has no input")?, order)
    }

    /// Waits for its next report.
    pub(crate) fn report(&mut self) -> Result<R> {
        let left = self.deadline.checked_duration_since(Instant::now());
        match left.map_or(Err(RecvTimeoutError::Timeout), |left| self.reports.recv_timeout(left)) {
            Ok(report) => Ok(report),
            Err(RecvTimeoutError::Timeout) => Err(format!("{} took too long", self.name).into()),
            Err(RecvTimeoutError::Disconnected) => Err(format!("{} has failed", self.name).into()),
        }
    }

    /// Ends it as a crash would, and gives the reports that had not been read.
    pub(crate) fn kill(&mut self) -> Result<Vec<R>> {
        if self.child.try_wait()?.is_some() {
            return Err(format!("{} has failed", self.name).into());
        }
        self.child.kill()?;
        Ok(self.reports.iter().collect())
    }
}

impl<O, R> Drop for Process<O, R> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The orders that this process is given.
pub(crate) struct Orders<O>(Receiver<O>);

impl<O: DeserializeOwned + Send + 'static> Orders<O> {
    pub(crate) fn listen() -> Self {
        Self(lines_of(io::stdin()))
    }

    /// The next one, if it has come.
    pub(crate) fn take(&self) -> Result<Option<O>> {
        match self.0.try_recv() {
            Ok(order) => Ok(Some(order)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err("the referee has left".into()),
        }
    }
}

/// Tells the process that started this one.
pub(crate) fn report(report: &impl Serialize) -> Result<()> {
    write_line(io::stdout(), report)
}

fn write_line(mut to: impl Write, value: &impl Serialize) -> Result<()> {
    Ok(writeln!(to, "{}", serde_json::to_string(value)?)?)
}

fn lines_of<T: DeserializeOwned + Send + 'static>(from: impl Read + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let lines = BufReader::new(from).lines();
        let mut values = lines.map_while(|line| serde_json::from_str(&line.ok()?).ok());
        values.try_for_each(|value| sender.send(value))
    });
    receiver
}
