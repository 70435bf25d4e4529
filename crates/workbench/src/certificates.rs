//! Certificates as files: plain or gzipped, and in whatever encoding they were saved.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use nimstring_game::analysis::prover::Proof;
use nimstring_game::analysis::prover::checker::{Checker, Failure};
use nimstring_game::limits::FILE_BYTES;
use nimstring_game::words::inert;
use nimstring_solver::Watch;

use crate::fault::{Fault, FaultKind, Result, fault};
use crate::limits::CERTIFICATE_LINE_BYTES;
use crate::reading::{GZIP_START, decode, unreadable};
use crate::report::CertificateReport;

const DOS_END_OF_FILE: char = '\u{1a}';

/// The bytes of a file of this name, and the number of steps in them. `title` becomes a comment.
pub(crate) fn written(
    name: &str,
    proof: &Proof,
    title: &str,
    watch: &Watch,
) -> Result<(Vec<u8>, usize)> {
    let write = |out: &mut dyn Write| {
        let mut comment = Some(title);
        proof.write(|line| {
            watch.check()?;
            let comments = comment.take().into_iter().flat_map(str::lines);
            let lines = [line.to_owned()]
                .into_iter()
                .chain(comments.map(|own| format!("# {}", inert(own))));
            lines
                .into_iter()
                .try_for_each(|line| writeln!(out, "{line}"))
                .map_err(|error| fault!("cannot write `{name}`: {error}"))
        })
    };
    let mut bytes = Vec::new();
    let steps = if name.to_lowercase().ends_with(".gz") {
        // The encoder finishes the file when it is dropped, and a vector takes all that it is given.
        write(&mut io::BufWriter::new(GzEncoder::new(
            &mut bytes,
            Compression::new(3),
        )))?
    } else {
        write(&mut bytes)?
    };
    Ok((bytes, steps))
}

/// The first bytes of some input, and all of it.
fn peek<'a>(mut input: impl Read + 'a) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(io::Cursor::new(start).chain(input))))
}

/// The input as UTF-8. Only UTF-16 is read whole, since a certificate may be far larger than memory.
fn as_text<'a>(name: &str, input: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
    let cannot_read = |error| unreadable(name, &error);
    let (mut start, mut input) = peek(input).map_err(cannot_read)?;
    if start.starts_with(&GZIP_START) {
        (start, input) = peek(MultiGzDecoder::new(input)).map_err(cannot_read)?;
    }
    if !start.contains(&0) {
        return Ok(input);
    }
    let mut bytes = Vec::new();
    input
        .take(FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(cannot_read)?;
    Ok(Box::new(io::Cursor::new(decode(
        name,
        &bytes,
        &mut Vec::new(),
    )?)))
}

fn refusal(name: &str, failure: Failure) -> Fault {
    if failure.is_readable {
        fault!("`{name}` does not hold: {failure}").of_kind(FaultKind::Failed)
    } else {
        fault!("`{name}` cannot be read as a certificate: {failure}")
    }
}

/// Checks the certificate of this name. The fault of one that is wrong is of the kind `Failed`.
pub fn verify(name: &str, input: impl Read, watch: &Watch) -> Result<CertificateReport> {
    let mut input = BufReader::new(as_text(name, input)?);
    let mut checker = Checker::default();
    let mut bytes = Vec::new();
    loop {
        watch.check()?;
        bytes.clear();
        let mut line = input.by_ref().take(CERTIFICATE_LINE_BYTES as u64);
        match line
            .read_until(b'\n', &mut bytes)
            .map_err(|error| unreadable(name, &error))?
        {
            0 => break,
            CERTIFICATE_LINE_BYTES => {
                return Err(fault!(
                    "`{name}` has a line longer than the limit of {} MB",
                    CERTIFICATE_LINE_BYTES >> 20
                ));
            }
            _ => {}
        }
        let text = String::from_utf8_lossy(&bytes);
        let text =
            text.trim_start_matches('\u{feff}')
                .trim_end_matches(['\r', '\n', DOS_END_OF_FILE]);
        text.split('\r')
            .try_for_each(|line| checker.read(line))
            .map_err(|failure| refusal(name, failure))?;
    }
    let steps = checker.steps();
    let statements = checker.finish().map_err(|failure| refusal(name, failure))?;
    Ok(CertificateReport::new(name, steps, &statements))
}
