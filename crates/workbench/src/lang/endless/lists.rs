//! Loops and lists whose lengths vary.

use nimstring_game::analysis::argument::Need;
use nimstring_game::analysis::prover::checker::statement::{Form, Quantity};
use nimstring_grammar::ast::{Each, Expr};

use super::unfollowed;
use crate::fault::Result;
use crate::lang::evaluator::Evaluator;
use crate::lang::object::Object;
use crate::lang::varying::{Pattern, TURN, Varying, Zone, constant, fixed, growth};

/// The most turns at either end of a loop, and in one step of its middle.
const MOST_TURNS: i128 = 64;

/// Which turns of a loop are being taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lang) enum Turns {
    First,
    Middle,
    Last,
}

impl Evaluator<'_> {
    /// Runs a loop over a range whose end varies: its first turns, one step that stands for the
    /// middle, and its last turns. Loops that share a zone have their middles side by side.
    pub(in crate::lang) fn in_three_parts(
        &mut self,
        each: &Each,
        (start, end): (&Form, &Form),
        zone: Option<Zone>,
        mut body: impl FnMut(&mut Self, Turns) -> Result<()>,
    ) -> Result<Zone> {
        let margin = i128::from(self.oracle.argument().ok_or_else(unfollowed)?.0.plan.margin);
        let (Some(start), Some((variable, step)), None) = (fixed(start), growth(end), &self.zone)
        else {
            return Err(unfollowed());
        };
        let spare = (end.constant() + 1 - start - 2 * margin).div_euclid(step);
        let zone = zone.unwrap_or(Zone {
            start: start + margin,
            variable,
            spare,
        });
        let after = constant(zone.start).plus_form(step, &zone.turns());
        let last_turns = fixed(&end.clone().plus_form(-1, &after)).ok_or_else(unfollowed)? + 1;
        if zone.spare < 1 {
            return Err(self.needs(Need::LaterStart));
        } else if start > zone.start || last_turns < 0 {
            return Err(self.needs(Need::WiderMargin));
        } else if step.max(zone.start - start).max(last_turns) > MOST_TURNS {
            return Err(unfollowed());
        }

        let parts = [
            (Turns::First, constant(start), zone.start - start),
            (Turns::Middle, constant(zone.start).plus(step, TURN), step),
            (Turns::Last, after, last_turns),
        ];
        for (turns, first, count) in parts {
            let items =
                (0..count).map(|offset| Object::number(first.clone().plus(offset, Quantity::One)));
            let items = items.collect::<Result<Vec<_>>>()?;
            self.zone = (turns == Turns::Middle).then(|| zone.clone());
            let done = self.each_of(&each.name, &items, |this| body(this, turns).map(|()| true));
            self.zone = None;
            done?;
        }
        Ok(zone)
    }

    /// `[element for i in 1..n]`, whose elements must be fixed integers.
    pub(in crate::lang) fn pattern(
        &mut self,
        element: &Expr,
        each: &Each,
        list: &Varying,
    ) -> Result<Object> {
        let Varying::Range(start, end) = list else {
            return Err(unfollowed());
        };
        let mut items = [const { Vec::new() }; 3];
        let zone = self.in_three_parts(each, (start, end), None, |this, turns| {
            items[turns as usize].push(this.eval_as(element, Object::integer)?);
            Ok(())
        })?;
        let [head, cycle, tail] = items;
        let middle = Form::default().plus_form(cycle.len() as i128, &zone.turns());
        Ok(Varying::Pattern(
            Pattern {
                head,
                cycle,
                middle,
                tail,
            }
            .widened(),
        )
        .into())
    }

    /// One pattern, with lists of integers before and after it.
    pub(super) fn join_patterns(&mut self, terms: &[Object]) -> Result<Object> {
        let (mut before, mut joined) = (Vec::new(), None);
        for term in terms {
            match (term.varying(), &mut joined) {
                (Some(Varying::Pattern(pattern)), None) => {
                    joined = Some(Pattern {
                        head: [&before[..], &pattern.head].concat(),
                        ..pattern.clone()
                    });
                }
                (_, joined) => {
                    let items = term
                        .list()?
                        .items()
                        .iter()
                        .map(Object::integer)
                        .collect::<Result<Vec<_>>>()?;
                    joined
                        .as_mut()
                        .map_or(&mut before, |pattern| &mut pattern.tail)
                        .extend(items);
                }
            }
        }
        Ok(Varying::Pattern(joined.ok_or_else(unfollowed)?.widened()).into())
    }

    /// The item at a place that may vary, counted from 1.
    pub(in crate::lang) fn item_of(&mut self, pattern: &Pattern, place: &Object) -> Result<Object> {
        let place = place.form().ok_or_else(unfollowed)?.plus(-1, Quantity::One);
        let in_middle = place
            .clone()
            .plus(-(pattern.head.len() as i128), Quantity::One);
        let in_tail = in_middle.clone().plus_form(-1, &pattern.middle);
        let at =
            |items: &[i64], place: &Form| items.get(usize::try_from(fixed(place)?).ok()?).copied();

        if let Some(item) = at(&pattern.head, &place).or(at(&pattern.tail, &in_tail)) {
            Ok(Object::Integer(item))
        } else if (self.sure_sign(&in_middle), self.sure_sign(&in_tail))
            == (Some(true), Some(false))
        {
            let (_, remainder) = self.divide(&in_middle, pattern.cycle.len() as i128)?;
            Ok(Object::Integer(pattern.in_cycle(remainder)))
        } else {
            Err(self.needs(if place.contains_key(&TURN) {
                Need::WiderMargin
            } else {
                Need::LaterStart
            }))
        }
    }

    pub(in crate::lang) fn length_of(&mut self, list: &Varying) -> Result<Object> {
        let length = match list {
            Varying::Pattern(pattern) => pattern.len(),
            Varying::Range(start, end) => end.clone().plus_form(-1, start).plus(1, Quantity::One),
            _ => return Err(unfollowed()),
        };
        match self.sure_sign(&length) {
            Some(true) => Object::number(length),
            _ => Err(self.needs(Need::LaterStart)),
        }
    }
}
