//! Printing the answers in order.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use nimstring_workbench::Sink;

use super::worker::{CHUNK_BYTES, Chunk, Ending};
use crate::console::Console;
use crate::style::Said;

/// An answer is held back this long for others to join it, since a write costs as much as a graph.
const PATIENCE: Duration = Duration::from_millis(2);

/// Standard output, written whenever there is much of it or nothing more is ready.
pub struct Printer<'a> {
    pub console: &'a mut Console,
    pub held: String,
}

impl Printer<'_> {
    pub fn flush(&mut self) {
        if !self.held.is_empty() {
            self.console.print(&std::mem::take(&mut self.held));
        }
    }

    /// `is_work` says whether the wait is for a worker, which Ctrl-C can stop, or for the input.
    pub fn wait_for<T>(&mut self, channel: &Receiver<T>, is_work: bool) -> Option<T> {
        match channel.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => {
                self.flush();
                self.console.working(is_work);
                channel.recv().ok()
            }
            ready => ready.ok(),
        }
    }

    /// Prints all that is said of one position. `None` if its worker has gone.
    pub fn print_position(&mut self, chunks: &Receiver<Chunk>) -> Option<Ending> {
        loop {
            let Chunk { said, ending } = self.wait_for(chunks, true)?;
            for one in said {
                match one {
                    Said::Output(text) => self.held += &text,
                    complaint => {
                        self.flush();
                        self.console.say(&complaint);
                    }
                }
            }
            if self.held.len() > CHUNK_BYTES {
                self.flush();
            }
            if ending.is_some() {
                return ending;
            }
        }
    }
}
