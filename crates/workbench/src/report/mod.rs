//! What a request returns: data, which becomes text or JSON only when a front end asks.
//!
//! A command's own report is in the command's file. Those here are shared by several.

mod event;
mod printed;
mod sink;
pub mod snapshot;
mod stopped;
mod substitutions;

use std::any::Any;

use nimstring_lang::Fault;
use nimstring_solver::Stop;
use snapshot::Piece;

use crate::status::Status;

pub use event::{Event, MoveMade};
pub use printed::{Binding, Bindings, Printed};
pub(crate) use sink::FaultsOnly;
pub use sink::{Sink, Transcript};
pub use stopped::{Job, Stopped};
pub(crate) use stopped::{TRY_ESTIMATE, no_answer, note_of_stop};
pub use substitutions::{Substitution, Substitutions};

/// A report stands by itself. Any field in it is written out as notation already, since how to write
/// one depends on the session's names.
pub trait Report: Any {
    /// Whole lines. Users' own text in them is as they wrote it, so make it inert for a terminal.
    fn text(&self) -> String;

    /// One line, with its line end. `None` for a report that answers no query.
    fn json(&self) -> Option<String> {
        None
    }

    /// The limit that cut this report short, if one did.
    fn stop(&self) -> Option<Stop> {
        None
    }

    /// What the report does to the exit status of a script that goes on after it.
    fn status(&self) -> Status {
        self.stop().map_or(Status::Fine, |_| Status::Stopped)
    }

    /// Why a script should not go on after this report, if it should not.
    fn objection(&self) -> Option<Fault> {
        self.stop()
            .filter(|&stop| stop == Stop::Interrupted)
            .map(Fault::from)
    }

    /// What a stored snapshot must have in place of these lines of the report's text.
    fn expected(&self, lines: &[&str]) -> Vec<Piece> {
        snapshot::exactly(lines)
    }
}

impl dyn Report {
    /// For a front end that has its own way to show one kind of report, such as a picture.
    pub fn get<T: Report>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// The name of a file that was written.
#[derive(Debug)]
pub struct Wrote(pub String);

impl Report for Wrote {
    fn text(&self) -> String {
        format!("Wrote {}.\n", self.0)
    }
}
