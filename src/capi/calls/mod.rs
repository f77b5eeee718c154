//! The exported functions, each written once for both dimensions.

/// Evaluates `$body` with `$world` as the session's timeline and `D` as its dimension.
macro_rules! with_world {
    ($session:expr, $get:ident, |$world:ident| $body:expr) => {
        if let Some($world) = $session.runner.$get::<crate::D2>() {
            #[allow(dead_code)]
            type D = crate::D2;
            $body
        } else {
            #[allow(dead_code)]
            type D = crate::D3;
            let $world = $session.runner.$get::<D>().expect("a session has a timeline");
            $body
        }
    };
}

/// A call that shares the session with others like it.
macro_rules! read {
    ($session:expr, |$world:ident| $body:expr) => {
        $session.reading(|session| with_world!(session, timeline, |$world| $body))
    };
}

/// A call that has the session to itself.
macro_rules! change {
    ($session:expr, |$world:ident| $body:expr) => {
        $session.writing(|session| with_world!(session, timeline_mut, |$world| $body))
    };
}

/// Evaluates `$body`, for a call that has no session, with `D` as the dimension of a number.
macro_rules! in_dimension {
    ($dimension:expr, $body:expr $(, $subject:literal)?) => {
        match $dimension {
            2 => {
                type D = crate::D2;
                $body
            }
            3 => {
                type D = crate::D3;
                $body
            }
            other => {
                let message = format_args!("dimension is {other}, must be 2 or 3");
                Err(Failure::invalid(message)$(.after($subject))?)
            }
        }
    };
}

mod bones;
mod characters;
mod commands;
mod defaults;
mod definitions;
mod draw;
mod forms;
mod ground;
mod history;
mod identity;
mod pairwise;
mod parity;
mod planar;
mod portable;
mod queries;
mod replay;
mod rig;
mod schedule;
mod session;
mod skeleton;
mod state;
mod vehicles;

/// What every file of calls needs.
mod prelude {
    pub(super) use std::ffi::c_char;

    pub(super) use super::session::boxlock_session;
    pub(super) use crate::capi::failure::*;
    pub(super) use crate::capi::handle::{Held, call, compute};
    pub(super) use crate::capi::pointer::{Buffer, In, Out, gather, null};
    pub(super) use crate::capi::records::*;
}
