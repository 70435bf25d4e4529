//! Many small questions about quiet positions, asked without the cost of packing a field.

use super::Solver;
use crate::packed::{QuietField, Region, Regions, Scratch, Web};
use crate::search::{Recalled, Searched, Searcher, Worker};
use crate::{Nimber, Shortcuts, Stop, Value, Watch};

/// A solver's table, searched on the caller's thread alone and with no archive.
pub struct QuietSolver<'a> {
    searcher: &'a mut Searcher,
    scratch: Scratch,
    /// Regions are the same whichever shortcuts the searches use.
    region_scratch: Scratch,
}

impl<'a> QuietSolver<'a> {
    /// Borrows a solver's table.
    pub fn new(solver: &'a mut Solver) -> Self {
        Self {
            scratch: Scratch::new(solver.settings.shortcuts),
            region_scratch: Scratch::new(Shortcuts::default()),
            searcher: &mut solver.searcher,
        }
    }

    /// A number that the mover's score is at least, if that is the target or more, and otherwise
    /// one that it is at most.
    pub fn bound(&mut self, field: &QuietField, target: i32, watch: &Watch) -> Result<i32, Stop> {
        let web = field.pack(&mut self.scratch);
        self.search(web, watch, |worker| worker.bound(&web, target))
    }

    /// The mover's score. A good guess saves work.
    pub fn score(&mut self, field: &QuietField, guess: i32, watch: &Watch) -> Result<i32, Stop> {
        let web = field.pack(&mut self.scratch);
        self.search(web, watch, |worker| {
            let (mut low, mut high) = (-field.coins(), field.coins());
            while low < high {
                let target = guess.clamp(low + 1, high);
                match worker.bound(&web, target)? {
                    bound if bound >= target => low = bound,
                    bound => high = bound,
                }
            }
            Ok(low)
        })
    }

    /// What earlier searches have proved of the mover's score. This takes no search.
    pub fn recall(&mut self, field: &QuietField) -> Recalled {
        let web = field.pack(&mut self.scratch);
        self.searcher.recall_score(web, &mut self.scratch)
    }

    /// The regions of a position. This takes no search.
    pub fn regions(&mut self, field: &QuietField) -> Regions {
        field.regions(&mut self.region_scratch)
    }

    /// The Nimstring value of a region.
    pub fn value(&mut self, region: &Region, watch: &Watch) -> Result<Nimber, Stop> {
        let web = region.pack(&mut self.scratch);
        self.search(web, watch, |worker| worker.value(&web))
    }

    /// The value that opening each of a region's chains leaves.
    pub fn labels(&mut self, region: &Region, watch: &Watch) -> Result<Vec<Value>, Stop> {
        let web = region.pack(&mut self.scratch);
        self.search(web, watch, |worker| worker.labels(&web))
    }

    /// Some of a region's chains whose opening leaves this value, with as little search as will
    /// do. There are none only if the region's own value is no higher.
    pub fn cuts_leaving(
        &mut self,
        region: &Region,
        value: Nimber,
        watch: &Watch,
    ) -> Result<Vec<usize>, Stop> {
        let web = region.pack(&mut self.scratch);
        self.search(web, watch, |worker| worker.cuts_leaving(&web, value))
    }

    fn search<T: Send>(
        &mut self,
        root: Web,
        watch: &Watch,
        search: impl Fn(&mut Worker) -> Searched<T> + Sync,
    ) -> Result<T, Stop> {
        self.searcher
            .run_alone(root, &mut self.scratch, watch, search)
    }
}
