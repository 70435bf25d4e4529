//! Remembering which files a run has read.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::host::Files;

#[derive(Clone, Copy, PartialEq, Eq)]
enum FirstUse {
    Read,
    Written,
}

/// The host's files, with a note of those that the run read before it wrote them.
pub(super) struct WatchedFiles {
    pub plain: Arc<dyn Files>,
    uses: Mutex<BTreeMap<PathBuf, FirstUse>>,
}

impl WatchedFiles {
    pub fn new(plain: Arc<dyn Files>) -> Self {
        Self {
            plain,
            uses: Mutex::default(),
        }
    }

    fn uses(&self) -> MutexGuard<'_, BTreeMap<PathBuf, FirstUse>> {
        self.uses.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path, how: FirstUse) {
        self.uses().entry(self.identity(path)).or_insert(how);
    }

    pub fn note_input(&self, path: &Path) {
        self.note(path, FirstUse::Read);
    }

    pub fn is_input(&self, path: &Path) -> bool {
        self.uses().get(&self.identity(path)) == Some(&FirstUse::Read)
    }
}

impl Files for WatchedFiles {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        self.plain
            .read(path, most)
            .inspect(|_| self.note(path, FirstUse::Read))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.plain
            .write(path, bytes)
            .inspect(|()| self.note(path, FirstUse::Written))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.plain.is_file(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.plain.identity(path)
    }
}
