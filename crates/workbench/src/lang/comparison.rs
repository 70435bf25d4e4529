//! `==`, `<` and their like, and `in`.

use nimstring_grammar::ast::{Expr, ExprKind, Operator};

use super::evaluator::{Evaluator, Observed};
use super::object::Object;
use crate::fault::{Result, fault};

/// More compared calls than this would bury a counterexample.
const MOST_NOTED: usize = 6;

impl Evaluator<'_> {
    pub(super) fn comparison(
        &mut self,
        left: &Expr,
        operator: &Operator,
        right: &Expr,
    ) -> Result<bool> {
        let (a, b) = self.sides(left, right)?;
        self.note_compared(left, &a);
        self.note_compared(right, &b);
        let varies = a.varies() || b.varies();
        Ok(match operator {
            Operator::Less if varies => self.exceeds(&b, &a, 1)?,
            Operator::AtMost if varies => self.exceeds(&b, &a, 0)?,
            Operator::Greater if varies => self.exceeds(&a, &b, 1)?,
            Operator::AtLeast if varies => self.exceeds(&a, &b, 0)?,
            Operator::Less => self.rank(&a)? < self.rank(&b)?,
            Operator::AtMost => self.rank(&a)? <= self.rank(&b)?,
            Operator::Greater => self.rank(&a)? > self.rank(&b)?,
            Operator::AtLeast => self.rank(&a)? >= self.rank(&b)?,
            Operator::In => self.is_among(&a, b.list()?.items())?,
            Operator::NotEqual => !self.equal(&a, &b)?,
            _ => self.equal(&a, &b)?,
        })
    }

    /// The two sides. Beside an outcome, `N` and `P` are outcomes even if they were rebound.
    pub fn sides(&mut self, left: &Expr, right: &Expr) -> Result<(Object, Object)> {
        let a = self.eval(left)?;
        let b = self.eval(right)?;
        let beside = |expr: &Expr, own: &Object, other: &Object| match &expr.kind {
            ExprKind::Name(name) if other.is_outcome() => {
                Object::outcome_named(name).unwrap_or_else(|| own.clone())
            }
            _ => own.clone(),
        };
        Ok((beside(left, &a, &b), beside(right, &b, &a)))
    }

    fn note_compared(&mut self, side: &Expr, object: &Object) {
        let is_call = matches!(side.kind, ExprKind::Call(..));
        let is_short = matches!(
            object,
            Object::Value(_) | Object::Outcome(_) | Object::Integer(_)
        );
        if is_call && is_short && self.is_in_claim() && self.evidence.compared.len() < MOST_NOTED {
            self.evidence.compared.push(Observed {
                written: self.source.slice(side.span).into(),
                object: object.clone(),
            });
        }
    }

    /// An object's place in the order. Loony counts as infinity, as it does in a mex.
    fn rank(&mut self, object: &Object) -> Result<i64> {
        match object {
            Object::Integer(integer) => Ok(*integer),
            Object::Value(_) | Object::ValueOf(_) => {
                let nimber = self.concrete_value(object)?.nimber();
                Ok(nimber.map_or(i64::MAX, |nimber| nimber.0.into()))
            }
            _ => Err(object.not_a("an integer or a value")),
        }
    }

    fn is_among(&mut self, object: &Object, items: &[Object]) -> Result<bool> {
        for item in items {
            if self.equal(object, item)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn equal(&mut self, left: &Object, right: &Object) -> Result<bool> {
        use Object::{Board, Field, Integer, List, Text, Truth, Value, ValueOf};
        match (left, right) {
            (Integer(a), Integer(b)) => Ok(a == b),
            (Truth(a), Truth(b)) => Ok(a == b),
            (Text(a), Text(b)) => Ok(a == b),
            (List(a), List(b)) => self.equal_items(a.items(), b.items()),
            _ if left.is_outcome() && right.is_outcome() => {
                Ok(self.outcome(left)? == self.outcome(right)?)
            }
            _ if left.varies() || right.varies() => self.equal_in_every_case(left, right),
            (Value(_) | ValueOf(_), Value(_) | ValueOf(_) | Field(_) | Board(_) | Integer(_))
            | (Field(_) | Board(_) | Integer(_), Value(_) | ValueOf(_)) => {
                self.same_value(left, right)
            }
            (Field(_) | Board(_), Field(_) | Board(_)) => {
                Err(fault!("fields are not compared directly")
                    .help("compare `value(A) == value(B)`, or ask `same(A, B)` for isomorphism"))
            }
            _ => Err(fault!(
                "cannot compare {} with {}",
                left.kind(),
                right.kind()
            )),
        }
    }

    fn equal_items(&mut self, left: &[Object], right: &[Object]) -> Result<bool> {
        if left.len() != right.len() {
            return Ok(false);
        }
        for (a, b) in left.iter().zip(right) {
            if !self.equal(a, b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
