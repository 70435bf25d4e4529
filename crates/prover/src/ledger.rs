//! Every step that was found, and the certificate of those that were needed.

use nimstring_checker::HEADER;

use crate::spelling::Spelt;

/// A step's place in the ledger. A certificate numbers its steps afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(pub(crate) u32);

/// Words, with gaps for the numbers of other steps.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    text: String,
    /// Each gap's offset in the text.
    gaps: Vec<(u32, StepId)>,
}

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    lines: Vec<Line>,
    bytes: usize,
}

impl Line {
    pub fn of(rule: &str) -> Self {
        Self::default().word(rule)
    }

    /// Goes on with no space.
    pub fn then(mut self, item: impl Spelt) -> Self {
        item.spell(&mut self.text);
        self
    }

    pub fn word(self, item: impl Spelt) -> Self {
        self.then(' ').then(item)
    }

    pub fn then_step(mut self, step: StepId) -> Self {
        self.gaps.push((self.text.len() as u32, step));
        self
    }

    pub fn step(self, step: StepId) -> Self {
        self.then(' ').then_step(step)
    }

    pub fn steps(self, steps: &[StepId]) -> Self {
        match steps.split_first() {
            None => self.word('-'),
            Some((&first, rest)) => rest.iter().fold(self.step(first), |line, &step| {
                line.then(',').then_step(step)
            }),
        }
    }

    pub fn and(mut self, other: Self) -> Self {
        let offset = self.text.len() as u32;
        self.gaps
            .extend(other.gaps.iter().map(|&(gap, step)| (offset + gap, step)));
        self.text += &other.text;
        self
    }

    pub fn cited(&self) -> impl Iterator<Item = StepId> {
        self.gaps.iter().map(|&(_, step)| step)
    }
}

impl Ledger {
    pub fn add(&mut self, mut line: Line) -> StepId {
        line.text.shrink_to_fit();
        line.gaps.shrink_to_fit();
        self.bytes += line.text.len() + size_of_val(&line.gaps[..]) + size_of::<Line>();
        self.lines.push(line);
        StepId(self.lines.len() as u32 - 1)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn cited_by(&self, step: StepId) -> impl Iterator<Item = StepId> {
        self.lines[step.0 as usize].cited()
    }

    /// These steps and all that they rest on, in order. It looks behind only those that are `open`.
    pub fn needed(&self, shown: &[StepId], is_open: impl Fn(StepId) -> bool) -> Vec<StepId> {
        let mut is_needed = vec![false; self.lines.len()];
        shown
            .iter()
            .for_each(|step| is_needed[step.0 as usize] = true);
        let all = (0..self.lines.len() as u32).map(StepId);
        for step in all.clone().rev() {
            if is_needed[step.0 as usize] && is_open(step) {
                self.cited_by(step)
                    .for_each(|cited| is_needed[cited.0 as usize] = true);
            }
        }
        all.filter(|step| is_needed[step.0 as usize]).collect()
    }

    /// Gives each line of the certificate that shows these steps, and returns the number of steps.
    pub fn write<E>(
        &self,
        shown: &[StepId],
        mut emit: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<usize, E> {
        let needed = self.needed(shown, |_| true);
        let mut numbers = vec![0; self.lines.len()];
        emit(HEADER)?;

        let mut text = String::new();
        for (number, step) in (1_u32..).zip(&needed) {
            numbers[step.0 as usize] = number;
            let line = &self.lines[step.0 as usize];
            text.clear();
            number.spell(&mut text);
            let mut written = 0;
            for &(gap, cited) in &line.gaps {
                text += &line.text[written..gap as usize];
                numbers[cited.0 as usize].spell(&mut text);
                written = gap as usize;
            }
            text += &line.text[written..];
            emit(&text)?;
        }
        for step in shown {
            emit(&format!("show {}", numbers[step.0 as usize]))?;
        }
        emit("end")?;
        Ok(needed.len())
    }
}
