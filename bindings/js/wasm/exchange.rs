//! How bytes and errors cross to JavaScript, whose side is src/engine.ts.
//!
//! A call reads the input buffer and fills the output buffer. One that can fail returns zero if it
//! does, and its output is then the error's code and message on two lines. Worlds and snapshots
//! cross as pointers, which src/handle.ts keeps from being used after they are freed.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use boxlock::script;

/// What a buffer keeps of its memory from one call to the next.
const KEPT_BYTES: usize = 1 << 20;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static OUTPUT: RefCell<Output> = const { RefCell::new(Output(Vec::new())) };
}

/// One line can ask for more events than fit in memory, which must be an error and not a trap.
pub struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Failure(String);

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(code: &str, message: impl Display) -> Self {
        Self(format!("{code}\n{message}"))
    }
}

impl From<boxlock::Error> for Failure {
    fn from(error: boxlock::Error) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.downcast::<boxlock::Error>() {
            Ok(error) => error.into(),
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                Self::new("out_of_memory", "there is no memory for the answer")
            }
            Err(error) => Self::new("invalid", error),
        }
    }
}

impl From<script::Error> for Failure {
    fn from(error: script::Error) -> Self {
        match error {
            script::Error::Refused(refusal) => Self::new(refusal.code, refusal),
            script::Error::Write(error) => error.into(),
            other => Self::new("io", other),
        }
    }
}

fn empty(buffer: &mut Vec<u8>) {
    buffer.clear();
    buffer.shrink_to(KEPT_BYTES);
}

fn attempt<T>(work: impl FnOnce(&mut Vec<u8>, &mut Output) -> Outcome<T>) -> Option<T> {
    OUTPUT.with_borrow_mut(|output| {
        empty(&mut output.0);
        let outcome = INPUT.with_borrow_mut(|input| work(input, output));
        outcome.map_err(|Failure(text)| output.0 = text.into()).ok()
    })
}

/// The body of an exported function that can fail.
pub fn call(work: impl FnOnce(&mut Vec<u8>, &mut Output) -> Outcome) -> bool {
    attempt(work).is_some()
}

/// The same for one that makes something for JavaScript to own.
pub fn create<T>(work: impl FnOnce(&mut Vec<u8>) -> Outcome<T>) -> Option<Box<T>> {
    attempt(|input, _| work(input)).map(Box::new)
}

/// Makes room for the next call's input.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    let reserved = attempt(|input, _| {
        empty(input);
        let full = |_| Failure::new("out_of_memory", format_args!("no room for {length} bytes"));
        input.try_reserve(length).map_err(full)?;
        input.resize(length, 0);
        Ok(input.as_mut_ptr())
    });
    reserved.unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn output() -> *const u8 {
    OUTPUT.with_borrow(|output| output.0.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn output_length() -> usize {
    OUTPUT.with_borrow(|output| output.0.len())
}
