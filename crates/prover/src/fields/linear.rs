//! Weights that add inequalities up to a false one, by Fourier-Motzkin elimination.

use std::collections::{BTreeMap, BTreeSet};

use nimstring_checker::statement::{Form, Quantity};

const MOST_ROWS: usize = 3000;
/// A certificate's numbers have at most nine digits.
const LARGEST: i128 = 100_000_000;

/// A form that is at least 0, and the weights of the given ones that add up to it.
#[derive(Clone)]
struct Row {
    form: Form,
    weights: BTreeMap<usize, i128>,
}

impl Row {
    fn multiple(&self, quantity: &Quantity) -> i128 {
        self.form.get(quantity).copied().unwrap_or(0)
    }

    /// The sum of multiples of two rows in which a quantity cancels.
    fn cancelling(&self, other: &Self, quantity: &Quantity) -> Self {
        let mut sum = Self {
            form: Form::default(),
            weights: BTreeMap::new(),
        };
        for (row, times) in [
            (self, other.multiple(quantity).abs()),
            (other, self.multiple(quantity).abs()),
        ] {
            sum.form = sum.form.plus_form(times, &row.form);
            for (&place, weight) in &row.weights {
                *sum.weights.entry(place).or_default() += times * weight;
            }
        }
        sum
    }

    fn is_small(&self) -> bool {
        self.weights
            .values()
            .chain(self.form.values())
            .all(|number| number.abs() < LARGEST)
    }
}

/// Each form is at least 0. The result weighs those of them that are needed, by their places.
pub(super) fn contradiction(
    forms: impl IntoIterator<Item = (usize, Form)>,
) -> Option<BTreeMap<usize, i128>> {
    let given = forms.into_iter().map(|(place, form)| Row {
        form,
        weights: [(place, 1)].into(),
    });
    let mut rows: Vec<_> = given.collect();
    let mut left: BTreeSet<_> = rows
        .iter()
        .flat_map(|row| row.form.keys().cloned())
        .collect();
    left.remove(&Quantity::One);

    loop {
        let false_rows = rows.iter().filter(|row| row.form.is_negative());
        if let Some(row) = false_rows.min_by_key(|row| row.weights.len()) {
            return Some(row.weights.clone());
        }
        // The scores come first.
        let quantity = left.pop_first()?;
        let with_sign = |sign: i128| {
            rows.iter()
                .filter(|row| row.multiple(&quantity).signum() == sign)
                .collect::<Vec<_>>()
        };
        let (above, below) = (with_sign(1), with_sign(-1));
        if above.len() * below.len() > MOST_ROWS {
            return None;
        }

        let mut next: Vec<_> = with_sign(0).into_iter().cloned().collect();
        for row in &above {
            next.extend(
                below
                    .iter()
                    .map(|other| row.cancelling(other, &quantity))
                    .filter(Row::is_small),
            );
        }
        // Any other quantity is at least 0, so a row may go on losing by it.
        if !matches!(quantity, Quantity::Score(_)) {
            next.extend(below.into_iter().cloned());
        }
        next.sort_by(|a, b| (&a.form, a.weights.len()).cmp(&(&b.form, b.weights.len())));
        next.dedup_by(|a, b| a.form == b.form);
        rows = next;
    }
}
