//! Loops, comprehensions, `every` and `some`.

use std::sync::Arc;

use nimstring_grammar::ast::{Each, Expr, ExprKind, Operator, Word};

use super::evaluator::{Evaluator, Observed};
use super::object::{List, Object};
use super::varying::Varying;
use crate::fault::{Blame, Fault, Result};

impl Evaluator<'_> {
    /// Runs `body` with the name bound to each item, until it returns false.
    pub(super) fn each_of(
        &mut self,
        name: &Word,
        items: &[Object],
        mut body: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<bool> {
        let name: Arc<str> = name.text.as_str().into();
        for item in items {
            self.step()?;
            self.locals.push((Arc::clone(&name), item.clone()));
            let held = self.held;
            let go_on = body(self);
            self.held = held;
            self.locals.pop();
            if !go_on? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs `body` for each combination of the loops' items, the last loop innermost.
    pub fn for_each(
        &mut self,
        loops: &[Each],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let Some((first, inner)) = loops.split_first() else {
            return body(self);
        };
        let list = self.eval(&first.list)?;
        self.for_each_in(first, &list, inner, body)
    }

    /// Like [`Self::for_each`], where the first loop's list has been evaluated.
    pub(super) fn for_each_in(
        &mut self,
        first: &Each,
        list: &Object,
        inner: &[Each],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let list = list.list().at(first.list.span)?;
        self.each_of(&first.name, list.items(), |this| {
            this.for_each(inner, body).map(|()| true)
        })
        .map(drop)
    }

    /// The items of the loops that are under way.
    pub fn loop_items(&self) -> Vec<Object> {
        self.locals[self.frame..]
            .iter()
            .map(|(_, item)| item.clone())
            .collect()
    }

    pub(super) fn comprehension(
        &mut self,
        element: &Expr,
        loops: &[Each],
        filter: Option<&Expr>,
    ) -> Result<Object> {
        let (first, inner) = loops.split_first().expect("a comprehension has a loop");
        let compared = self.evidence.compared.len();
        let items = self.eval(&first.list)?;
        if let (Some(items), [], None) = (items.varying(), inner, filter) {
            return self.pattern(element, first, items);
        }

        let mut list = List::default();
        self.for_each_in(first, &items, inner, &mut |this| {
            let wanted = filter.map_or(Ok(true), |filter| this.eval_as(filter, Object::truth))?;
            if wanted {
                list.push(this.eval(element)?)
            } else {
                Ok(())
            }
        })?;
        self.evidence.compared.truncate(compared);
        Ok(Object::List(Arc::new(list)))
    }

    /// `every` is settled by an item for which the claim is false, and `some` by one for which it
    /// is true.
    pub(super) fn quantified(&mut self, every: bool, each: &Each, claim: &Expr) -> Result<Object> {
        let items = match &each.list.kind {
            ExprKind::From(start) => self.endless_range(each, start)?,
            _ => self.eval(&each.list)?,
        };
        // Only a range with no end stands for all the numbers from one on.
        let is_list = |items: &&Varying| {
            matches!(each.list.kind, ExprKind::From(_)) || !matches!(items, Varying::Number(_))
        };
        if let Some(items) = items.varying().filter(is_list) {
            return self.for_all(each, items, claim);
        }
        let (list, unseen) = self.items_to_try(&items, &each.list)?;
        // An empty range is a premise that is never met.
        let is_range = matches!(&each.list.kind, ExprKind::Infix(_, rest) if matches!(rest[0].0, Operator::Range));
        if is_range && list.items().is_empty() {
            self.note_premise(false);
        }

        let mut settled = false;
        self.each_of(&each.name, list.items(), |this| {
            let culprits = this.evidence.culprits.len();
            let compared = this.evidence.compared.len();
            let holds = this.eval_as(claim, Object::truth);
            settled |= holds.map_err(|fault| this.saying_how_far(fault))? != every;
            if settled && every && this.is_in_claim() {
                this.note_culprit();
            } else {
                this.evidence.culprits.truncate(culprits);
                this.evidence.compared.truncate(compared);
            }
            Ok(!settled || this.is_surveying())
        })?;
        match unseen {
            Some(fault) if !settled => Err(fault),
            _ => Ok(Object::Truth(settled != every)),
        }
    }

    /// A field stands for its strings. Those inside an unknown may not be at hand, and the fault
    /// then says so. It need not matter, if one of the others settles the question.
    fn items_to_try(&mut self, object: &Object, list: &Expr) -> Result<(Arc<List>, Option<Fault>)> {
        let Some(named) = object.as_field() else {
            return Ok((object.list().at(list.span)?, None));
        };
        let (seen, unseen) = match self.oracle.closed(named) {
            Ok(closed) => (closed, None),
            Err(error) => (Arc::clone(named), Some(error.into())),
        };
        Ok((Object::string_names(&seen)?.list()?, unseen))
    }

    /// Adds the integer that the innermost loop had come to, if the fault is a stop.
    fn saying_how_far(&self, mut fault: Fault) -> Fault {
        if let (Some(_), Some((name, Object::Integer(item)))) = (fault.stop(), self.locals.last()) {
            fault.reached = Some(format!("{name} = {item}"));
        }
        fault
    }

    /// Notes the item of the innermost loop.
    fn note_culprit(&mut self) {
        if let Some((name, item)) = self.locals.last() {
            self.evidence.culprits.push(Observed {
                written: name.to_string(),
                object: item.clone(),
            });
        }
    }
}
