//! The way out of a session.

use crate::fault::Fault;
use crate::lang::Names;
use crate::report::Report;

/// Where a session's output goes.
pub trait Sink {
    /// `names` tells which words would be read back as fields.
    fn report(&mut self, report: &Report, names: &Names);
    fn fault(&mut self, fault: &Fault);
    /// Called as each statement starts and ends.
    fn working(&mut self, _: bool) {}
}

/// Passes on only the faults.
pub struct Quiet<'a>(pub &'a mut dyn Sink);

impl Sink for Quiet<'_> {
    fn report(&mut self, _: &Report, _: &Names) {}

    fn fault(&mut self, fault: &Fault) {
        self.0.fault(fault);
    }
}

/// Does work that collects warnings, and passes them on whether or not it succeeds.
pub fn warned<T>(sink: &mut dyn Sink, work: impl FnOnce(&mut Vec<Fault>) -> T) -> T {
    let mut warnings = Vec::new();
    let result = work(&mut warnings);
    warnings.iter().for_each(|warning| sink.fault(warning));
    result
}
