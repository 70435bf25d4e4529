//! What an expression evaluates to while a claim is argued for every G and every number at once.
//!
//! Whatever has no rule for one of these refuses it, so a claim is never followed wrongly.

use nimstring_game::analysis::prover::checker::length::{Length, VARIABLES};
use nimstring_game::analysis::prover::checker::statement::{Form, Quantity};
use nimstring_game::field::Family;

/// The turn of a loop whose length varies, counted from 0. It comes after the real variables.
pub(super) const TURN: Quantity = Quantity::Variable(VARIABLES.len());

#[derive(Clone, Debug)]
pub enum Varying {
    /// An integer that depends on variables, scores or numbers of coins.
    Number(Form),
    /// The integers from the first to the second.
    Range(Form, Form),
    Pattern(Pattern),
    Field(Family),
    Value(Family),
    Outcome(Family),
}

/// A list of integers with a cycle in the middle.
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(super) head: Vec<i64>,
    pub(super) cycle: Vec<i64>,
    /// The number of items in the middle. A variable adds only whole cycles.
    pub(super) middle: Form,
    pub(super) tail: Vec<i64>,
}

/// The turns of a loop that are all alike, and taken as one.
#[derive(Clone, Debug)]
pub(super) struct Zone {
    /// The item that they start at.
    pub start: i128,
    pub variable: usize,
    /// There are this many more turns than the variable.
    pub spare: i128,
}

pub(super) fn constant(number: i128) -> Form {
    Form::default().plus(number, Quantity::One)
}

pub(super) fn multiple_of(form: &Form, quantity: &Quantity) -> i128 {
    form.get(quantity).copied().unwrap_or(0)
}

pub(super) fn fixed(form: &Form) -> Option<i128> {
    (*form == constant(form.constant())).then(|| form.constant())
}

/// Whether a form is at least 0 whatever its quantities are.
pub(super) fn is_surely_natural(form: &Form) -> bool {
    constant(-1).plus_form(-1, form).is_negative()
}

/// The variable of a form that grows with just one, and how fast.
pub(super) fn growth(form: &Form) -> Option<(usize, i128)> {
    let mut terms = form
        .iter()
        .filter(|&(quantity, _)| *quantity != Quantity::One);
    match (terms.next(), terms.next()) {
        (Some((&Quantity::Variable(variable), &step @ 1..)), None) => Some((variable, step)),
        _ => None,
    }
}

/// A form of the real variables alone that is never negative, as a length.
pub(super) fn length(form: &Form) -> Option<Length> {
    let mut length = Length::default();
    for (quantity, &multiple) in form.iter() {
        let place = match quantity {
            Quantity::One => &mut length.least,
            &Quantity::Variable(variable) => length.per.get_mut(variable)?,
            _ => return None,
        };
        *place = u32::try_from(multiple).ok()?;
    }
    Some(length)
}

impl Varying {
    /// What counts towards the limits on lists and calls.
    pub(super) fn weight(&self) -> usize {
        match self {
            Self::Number(_) | Self::Range(..) => 0,
            Self::Pattern(pattern) => pattern.head.len() + pattern.tail.len(),
            Self::Field(family) | Self::Value(family) | Self::Outcome(family) => family.base.size(),
        }
    }
}

impl Zone {
    pub fn turns(&self) -> Form {
        constant(self.spare).plus(1, Quantity::Variable(self.variable))
    }
}

impl Pattern {
    /// The same list with as much in the middle as keeps to the shortest cycle.
    pub(super) fn widened(mut self) -> Self {
        let repeats = |period: &usize| {
            self.cycle
                .chunks(*period)
                .all(|chunk| *chunk == self.cycle[..*period])
        };
        let shortest = (1..self.cycle.len()).find(repeats);
        self.cycle.truncate(shortest.unwrap_or(self.cycle.len()));

        while self
            .head
            .pop_if(|item| self.cycle.last() == Some(item))
            .is_some()
        {
            self.cycle.rotate_right(1);
            self.middle = self.middle.plus(1, Quantity::One);
        }
        while self.tail.first() == Some(&self.in_cycle(self.middle.constant())) {
            self.tail.remove(0);
            self.middle = self.middle.plus(1, Quantity::One);
        }
        self
    }

    /// The item at this place of the middle.
    pub(super) fn in_cycle(&self, place: i128) -> i64 {
        self.cycle[place.rem_euclid(self.cycle.len() as i128) as usize]
    }

    pub(super) fn len(&self) -> Form {
        self.middle
            .clone()
            .plus((self.head.len() + self.tail.len()) as i128, Quantity::One)
    }
}
