//! The lines of a file, however it was saved.

use std::io::{BufRead, BufReader, Cursor, Read};

use flate2::bufread::MultiGzDecoder;
use nimstring_game::limits::FILE_BYTES;

use crate::fault::{Fault, Result};
use crate::reading::{GZIP_START, decode, unreadable};

/// Lines with any ending, decoded.
pub(super) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    name: &'a str,
    /// How many have been read.
    pub count: usize,
    /// The last one ended in a carriage return, so a line feed may still belong to it.
    after_return: bool,
    pub warnings: Vec<Fault>,
}

impl<'a> Lines<'a> {
    /// UTF-16 is read whole, and anything else as it is needed.
    pub fn new(name: &'a str, input: impl Read + 'a) -> Result<Self> {
        let mut input: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 16, input));
        let (mut warnings, cannot_read) = (Vec::new(), |error| unreadable(name, &error));
        if input
            .fill_buf()
            .map_err(cannot_read)?
            .starts_with(&GZIP_START)
        {
            input = Box::new(BufReader::new(MultiGzDecoder::new(input)));
        }
        if input.fill_buf().map_err(cannot_read)?.contains(&0) {
            let mut bytes = Vec::new();
            input
                .take(FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(cannot_read)?;
            input = Box::new(Cursor::new(decode(name, &bytes, &mut warnings)?));
        }
        Ok(Self {
            input,
            name,
            count: 0,
            after_return: false,
            warnings,
        })
    }

    pub fn next(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        loop {
            let ready = self
                .input
                .fill_buf()
                .map_err(|error| unreadable(self.name, &error))?;
            if std::mem::take(&mut self.after_return) && ready.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            } else if ready.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = ready.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let is_whole = end.is_some() || ready.is_empty();
            self.after_return = end.is_some_and(|end| ready[end] == b'\r');
            bytes.extend(&ready[..end.unwrap_or(ready.len())]);
            let used = end.map_or(ready.len(), |end| end + 1);
            self.input.consume(used);
            if is_whole || bytes.len() > FILE_BYTES {
                self.count += 1;
                let line = decode(self.name, &bytes, &mut self.warnings);
                // One warning of another encoding is enough.
                self.warnings.truncate(1);
                return line.map(Some);
            }
        }
    }
}
