//! The solver's public face: from a field to its packed form, through a search, to an answer.

mod scores;
mod values;

pub use scores::Bounds;
pub use values::{Label, Partial};

use crate::search::Engine;
use crate::{Settings, Shortcut, Watch};

/// An exact solver. It remembers what it has solved, so related questions share their work.
pub struct Solver {
    settings: Settings,
    engine: Engine,
    watch: Watch,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Solver {
    /// A solver with an empty table. Memory is taken only as searches need it.
    pub fn new(mut settings: Settings) -> Self {
        settings.threads = settings.threads.max(1);
        Self { settings, engine: Engine::new(settings), watch: Watch::default() }
    }

    /// The settings that the solver was made with.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The watch that searches run under.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// Runs later searches under another watch.
    pub fn set_watch(&mut self, watch: Watch) {
        self.watch = watch;
    }

    /// The bytes that the table has grown to.
    pub fn table_bytes(&self) -> usize {
        self.engine.table_bytes()
    }

    fn uses(&self, shortcut: Shortcut) -> bool {
        self.settings.shortcuts.has(shortcut)
    }
}
