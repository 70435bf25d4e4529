//! `--each`: one thread reads the positions, a worker on each core answers, and this one prints the
//! answers in order.

use std::io::Read;
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use nimstring_workbench::each::{Item, read_each};
use nimstring_workbench::{
    Fault, FaultKind, Host, Program, Report, Sink, Source, Status, Workbench,
};

use crate::console::Console;
use crate::style::{Said, Style};

/// The reader stays at most this many positions ahead of the printing.
const MOST_AHEAD: usize = 1024;
/// A worker passes on what one position has said once it is this long, and so does the printing.
const CHUNK_BYTES: usize = 1 << 14;
/// An answer is held back this long for others to join it, since each write costs as much as a graph.
const PATIENCE: Duration = Duration::from_millis(2);

/// With less, each statement would have to move to a stack of its own.
const WORKER_STACK: usize = 8 << 20;

/// A part of what is said of one position.
struct Chunk {
    said: Vec<Said>,
    /// Only the last has this.
    ending: Option<Ending>,
}

struct Ending {
    status: Status,
    go_on: bool,
    table_bytes: usize,
}

/// One position, and the way to the printing.
struct Job {
    item: Item,
    /// Counted from 1.
    number: usize,
    way_out: SyncSender<Chunk>,
}

/// The sink of one job.
struct Speaker<'a> {
    job: &'a Job,
    style: Style,
    said: Vec<Said>,
    bytes: usize,
}

impl Speaker<'_> {
    fn say(&mut self, mut said: Said) {
        let (Said::Output(text) | Said::Complaint(text)) = &said;
        self.bytes += text.len();
        if let Said::Output(object) = &mut said
            && self.style.json
        {
            object.insert_str(
                object.len() - "}\n".len(),
                &format!(",\"position\":{}", self.job.number),
            );
        }
        self.said.push(said);
        if self.bytes > CHUNK_BYTES {
            self.pass_on(None);
        }
    }

    fn pass_on(&mut self, ending: Option<Ending>) {
        let said = std::mem::take(&mut self.said);
        self.bytes = 0;
        // If nobody listens, the run is ending.
        self.job.way_out.send(Chunk { said, ending }).ok();
    }
}

impl Sink for Speaker<'_> {
    fn report(&mut self, report: &Report) {
        if let Some(text) = self.style.report(report) {
            self.say(Said::Output(text));
        }
    }

    fn fault(&mut self, fault: &Fault) {
        let mut fault = fault.clone();
        let is_of_position = matches!(self.job.item, Item::Data(_) | Item::Notation(_));
        if is_of_position && !(self.style.has_error_objects && fault.kind != FaultKind::Warning) {
            fault.message = format!("position {}: {}", self.job.number, fault.message);
        }
        self.say(self.style.fault(&fault));
    }
}

fn work(mut workbench: Workbench, programs: &[Program], jobs: &Mutex<Receiver<Job>>, style: Style) {
    let next_job = || {
        jobs.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recv()
            .ok()
    };
    while let Some(job) = next_job() {
        let mut speaker = Speaker {
            job: &job,
            style,
            said: Vec::new(),
            bytes: 0,
        };
        let go_on = match &job.item {
            Item::Warning(warning) => {
                speaker.fault(warning);
                true
            }
            item => workbench.run_on_item(item, programs, &mut speaker),
        };
        let (status, table_bytes) = (workbench.status(), workbench.table_bytes());
        workbench.clear_status();
        speaker.pass_on(Some(Ending {
            status,
            go_on,
            table_bytes,
        }));
    }
}

fn read(
    file: &Source,
    input: impl Read,
    jobs: &SyncSender<Job>,
    order: &SyncSender<Receiver<Chunk>>,
) {
    let mut number = 0;
    read_each(file, input, |item| {
        number += usize::from(!matches!(item, Item::Warning(_)));
        let (way_out, chunks) = sync_channel(1);
        order.send(chunks).is_ok()
            && jobs
                .send(Job {
                    item,
                    number,
                    way_out,
                })
                .is_ok()
    });
}

/// Standard output, written whenever there is much of it or nothing more is ready.
struct Printer<'a> {
    console: &'a mut Console,
    held: String,
}

impl Printer<'_> {
    fn flush(&mut self) {
        if !self.held.is_empty() {
            self.console.print(&std::mem::take(&mut self.held));
        }
    }

    /// `is_work` says whether the wait is for a worker, which Ctrl-C can stop, or for the input.
    fn wait_for<T>(&mut self, channel: &Receiver<T>, is_work: bool) -> Option<T> {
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
    fn print_position(&mut self, chunks: &Receiver<Chunk>) -> Option<Ending> {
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

/// `hosts` has one for each worker. The threads are left to end with the process, since the reader
/// may be waiting for input.
pub fn run(
    file: Source,
    input: Box<dyn Read + Send>,
    programs: Vec<Program>,
    hosts: Vec<Host>,
    console: &mut Console,
) -> Result<Status, Fault> {
    let no_thread = |error| Fault::bad_input(format!("cannot start a thread: {error}"));
    let (jobs, waiting) = sync_channel(MOST_AHEAD);
    let (order, in_order) = sync_channel(MOST_AHEAD);
    let (waiting, programs, style) = (
        Arc::new(Mutex::new(waiting)),
        Arc::new(programs),
        console.style,
    );
    for host in hosts {
        let (waiting, programs, name) = (
            Arc::clone(&waiting),
            Arc::clone(&programs),
            file.name.clone(),
        );
        let worker = move || {
            let workbench = Workbench::new(host);
            workbench.note_input(Path::new(&name));
            work(workbench, &programs, &waiting, style);
        };
        std::thread::Builder::new()
            .stack_size(WORKER_STACK)
            .spawn(worker)
            .map_err(no_thread)?;
    }
    std::thread::Builder::new()
        .spawn(move || read(&file, input, &jobs, &order))
        .map_err(no_thread)?;

    let mut printer = Printer {
        console,
        held: String::new(),
    };
    let (mut status, mut table_bytes) = (Status::Fine, 0);
    while let Some(chunks) = printer.wait_for(&in_order, false) {
        let ending = printer
            .print_position(&chunks)
            .ok_or_else(|| Fault::bad_input("a worker has stopped"))?;
        (status, table_bytes) = (
            status.max(ending.status),
            table_bytes.max(ending.table_bytes),
        );
        if !ending.go_on {
            break;
        }
    }
    printer.flush();
    console.working(false);
    console.finish(table_bytes);
    Ok(status)
}
