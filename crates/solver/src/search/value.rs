//! The Nimstring search, on couples of a part and a heap (Lemoine and Viennot, arXiv 1011.5841).

use super::facts::ValueFacts;
use super::worker::{Choice, Question, Searched, Worker};
use crate::packed::{Cut, Key, Position};
use crate::{Nimber, Shortcut};

impl Worker<'_> {
    /// The value of a snapped part.
    pub fn value(&mut self, part: &impl Position) -> Searched<Nimber> {
        let key = part.value_key(&mut self.scratch);
        match ValueFacts(self.table.get(key)).value() {
            Some(value) => Ok(value),
            None => self.search_value(part, key),
        }
    }

    #[inline(never)]
    fn search_value(&mut self, part: &impl Position, key: Key) -> Searched<Nimber> {
        let mut heap = Nimber::ZERO;
        // No smaller heap equals the part, so this one does unless some cut leaves it.
        while !self.equals(part, key, heap, true)? {
            heap.0 += 1;
        }
        Ok(heap)
    }

    /// Whether a snapped part has the value of this heap.
    pub fn has_value(&mut self, part: &impl Position, heap: Nimber) -> Searched<bool> {
        let key = part.value_key(&mut self.scratch);
        self.equals(part, key, heap, false)
    }

    /// Whether the part beside the heap is a P-position. `at_least` says that no smaller heap equals the part.
    fn equals<P: Position>(&mut self, part: &P, key: Key, heap: Nimber, at_least: bool) -> Searched<bool> {
        if let Some(lanes) = part.narrow(&mut self.scratch) {
            return self.equals(&lanes, key, heap, at_least);
        }
        if !(at_least || ValueFacts::can_exclude(heap) && self.scratch.shortcuts.has(Shortcut::Couples)) {
            return Ok(self.value(part)? == heap);
        }
        self.node(Question::Equals(key, heap), part.size(), |worker| {
            if let Some(answer) = ValueFacts(worker.table.get(key)).equals(heap) {
                return Ok(answer);
            }
            let since = worker.nodes;
            worker.nodes += 1;
            let (facts, equal) = worker.compare(part, key, heap, at_least)?;
            worker.remember(key, since, |old| facts.and(ValueFacts(old)).0);
            Ok(equal)
        })
    }

    /// Looks for a winning move in the part or in the heap. Also returns all that was learnt on the way.
    #[inline(always)]
    fn compare<P: Position>(
        &mut self,
        part: &P,
        key: Key,
        heap: Nimber,
        at_least: bool,
    ) -> Searched<(ValueFacts, bool)> {
        let first = self.choices.len();
        part.value_cuts(&mut self.scratch, |cut| self.choices.push(Choice { cut, ..Choice::default() }));
        let webs = self.scratch.mark();
        for index in first..self.choices.len() {
            self.spend(part.size())?;
            let mut next = *part;
            let rest = self.cut_to_largest(&mut next, self.choices[index].cut)?;
            let key = next.value_key(&mut self.scratch);
            self.table.prefetch(key);
            let choice = &mut self.choices[index];
            (choice.key, choice.rest, choice.rank) = (key, rest, next.size() as i32);
            self.scratch.release(webs);
        }

        let (mut facts, mut open) = (ValueFacts(0), first);
        let (mut found, mut all_known) = (false, true);
        for index in first..self.choices.len() {
            let choice = self.choices[index];
            let known = ValueFacts(self.table.get(choice.key));
            match known.value() {
                Some(value) => facts = facts.excluding(value + choice.rest),
                None => all_known = false,
            }
            match known.equals(heap + choice.rest) {
                Some(equal) => found |= equal,
                None => {
                    self.choices[open] = choice;
                    if !self.scratch.shortcuts.has(Shortcut::Ordering) {
                        self.choices[open].rank = 0;
                    }
                    open += 1;
                }
            }
        }
        self.choices.truncate(open);
        let mex = Nimber(facts.0.trailing_ones());
        if all_known && ValueFacts::can_exclude(mex) {
            return Ok((ValueFacts::exactly(mex), mex == heap));
        }

        let mut wins = found
            || self.any_choice(first, part.size(), |worker, choice| {
                let mut next = *part;
                worker.cut_to_largest(&mut next, choice.cut)?;
                worker.equals(&next, choice.key, heap + choice.rest, false)
            })?;
        for smaller in (0..if at_least { 0 } else { heap.0 }).map(Nimber) {
            wins = wins || facts.equals(smaller).is_none() && self.equals(part, key, smaller, true)?;
        }
        Ok(if wins { (facts.excluding(heap), false) } else { (ValueFacts::exactly(heap), true) })
    }

    /// Cuts, keeps the largest part, and returns the value of all the rest.
    #[inline(always)]
    fn cut_to_largest<P: Position>(&mut self, position: &mut P, cut: Cut) -> Searched<Nimber> {
        let mut rest = position.cut_for_value(cut, &mut self.scratch);
        if !self.scratch.shortcuts.has(Shortcut::Parts) {
            return Ok(rest);
        }
        let Some(mut largest) = position.split_off(&mut self.scratch) else { return Ok(rest) };
        while let Some(mut part) = position.split_off(&mut self.scratch) {
            if part.size() > largest.size() {
                std::mem::swap(&mut part, &mut largest);
            }
            rest = rest + self.value(&part)?;
        }
        if largest.size() > position.size() {
            std::mem::swap(position, &mut largest);
        }
        Ok(rest + self.value(&largest)?)
    }
}
