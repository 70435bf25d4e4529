//! The working of a value, in steps that a picture can follow.

use super::for_the_browser;
use crate::render::text::working_steps;
use crate::report::Explanation;

for_the_browser! {
    Serialize;

    pub struct WorkingView {
        pub steps: Vec<WorkingStep>,
    }

    pub struct WorkingStep {
        pub text: String,
        /// Those that it speaks of.
        pub strings: Vec<String>,
        /// For a part: what each of those strings leaves of that part alone.
        pub labels: Vec<String>,
    }
}

impl WorkingView {
    pub fn of(working: &Explanation) -> Self {
        let steps = working_steps(working).into_iter().map(|step| WorkingStep {
            text: step.text.trim_end().into(),
            strings: step.strings.iter().map(ToString::to_string).collect(),
            labels: step.labels.iter().map(ToString::to_string).collect(),
        });
        Self {
            steps: steps.filter(|step| !step.text.is_empty()).collect(),
        }
    }
}
