//! A statement in words, with its fields in nimstring's notation.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use crate::claim::Behind;
use crate::length::{Length, VARIABLES};
use crate::position::{Coin, GROUND, Position};
use crate::statement::{Atom, Block, Field, Form, Literal, Quantity, Statement, Unknown};

/// Notes what the words so far have mentioned, since the statement must say what that ranges over.
#[derive(Default)]
struct Writer {
    unknowns: BTreeSet<Arc<Unknown>>,
    variables: BTreeSet<char>,
    links: Vec<Position>,
    has_second_copy: bool,
}

impl Writer {
    fn chains(&mut self, piece: &Position, ports: &[String]) -> String {
        let name = |coin: Coin| match coin {
            GROUND => "ground".into(),
            _ => ports
                .get(coin - 1)
                .cloned()
                .unwrap_or_else(|| format!("c{coin}")),
        };
        let mut chains = Vec::new();
        for chain in piece.iter() {
            let tie = match chain.length.fixed() {
                Some(0) => "-".into(),
                _ => format!("-({})-", self.length(chain.length)),
            };
            chains.push(format!(
                "{} {tie} {}",
                name(chain.ends[1]),
                name(chain.ends[0])
            ));
        }
        if chains.is_empty() {
            "{}".into()
        } else {
            format!("{{ {} }}", chains.join(", "))
        }
    }

    fn length(&mut self, length: Length) -> String {
        self.number(&length.into())
    }

    /// A block's name, and the names of its ports.
    fn block(&mut self, block: &Block) -> (String, Vec<String>) {
        match block {
            Block::Copy(unknown) => {
                self.unknowns.insert(Arc::clone(unknown));
                (
                    unknown.name.clone(),
                    unknown.ports.iter().map(|(name, _)| name.clone()).collect(),
                )
            }
            Block::Row(link, count) => {
                if !self.links.contains(link) {
                    self.links.push(link.clone());
                }
                let number = 1 + self.links.iter().take_while(|&other| other != link).count();
                (
                    format!("row{number}({})", self.length(*count)),
                    vec!["first".into(), "last".into()],
                )
            }
        }
    }

    fn field(&mut self, field: &Field) -> String {
        match &field.board {
            Some((rows, columns, lines)) if lines.contains('1') => {
                return format!("board({rows}, {columns}, \"{lines}\")");
            }
            Some((rows, columns, _)) => return format!("the empty board({rows}, {columns})"),
            None => {}
        }
        let (mut names, mut ports, mut untied) = (Vec::new(), Vec::new(), Vec::new());
        for (place, block) in field.blocks.iter().enumerate() {
            let (name, own) = self.block(block);
            // Further copies of G are G' and G''.
            let copy =
                name.clone() + &"'".repeat(names.iter().filter(|&other| *other == name).count());
            self.has_second_copy |= copy != name;
            names.push(name);
            ports.extend(own.iter().map(|port| format!("{copy}.{port}")));
            untied.extend(
                (!field.ports_of(place).any(|port| field.piece.touches(port))).then_some(copy),
            );
        }
        if !field.piece.is_empty() || untied.is_empty() {
            untied.push(self.chains(&field.piece, &ports));
        }
        untied.join(" + ")
    }

    /// The terms of a form that have this sign, without it.
    fn terms(&mut self, form: &Form, sign: i128) -> Vec<String> {
        let mut terms = Vec::new();
        for (quantity, multiple) in form
            .iter()
            .filter(|(_, multiple)| multiple.signum() == sign)
        {
            let times = if multiple.abs() == 1 {
                String::new()
            } else {
                format!("{} * ", multiple.abs())
            };
            terms.push(match quantity {
                Quantity::Score(field) => format!("{times}the score of ({})", self.field(field)),
                Quantity::Coins(unknown) => format!(
                    "{times}the coins of {}",
                    self.block(&Block::Copy(Arc::clone(unknown))).0
                ),
                &Quantity::Variable(variable) => {
                    self.variables.insert(VARIABLES[variable]);
                    format!("{times}{}", VARIABLES[variable])
                }
                Quantity::One => multiple.abs().to_string(),
            });
        }
        terms
    }

    fn number(&mut self, form: &Form) -> String {
        match [1, -1].map(|sign| self.terms(form, sign)) {
            [won, lost] if won.is_empty() && lost.is_empty() => "0".into(),
            [won, lost] if won.is_empty() => format!("-{}", lost.join(" - ")),
            [won, lost] => [vec![won.join(" + ")], lost].concat().join(" - "),
        }
    }

    fn side(&mut self, form: &Form, sign: i128) -> String {
        let terms = self.terms(form, sign);
        if terms.is_empty() {
            "0".into()
        } else {
            terms.join(" + ")
        }
    }

    fn literal(&mut self, literal: &Literal) -> String {
        let is = if literal.holds { "is" } else { "is not" };
        match &literal.atom {
            Atom::Loony(field) => format!("{} {is} loony", self.field(field)),
            Atom::Value(field, parts, heap) => {
                let mut sum: Vec<_> = parts
                    .iter()
                    .map(|part| format!("the value of {}", self.field(part)))
                    .collect();
                sum.extend((*heap > 0 || parts.is_empty()).then(|| format!("*{heap}")));
                format!(
                    "the value of {} {is} {}",
                    self.field(field),
                    sum.join(", plus ")
                )
            }
            Atom::Score(field, score) => {
                format!(
                    "the score of {} {is} {}",
                    self.field(field),
                    self.number(score)
                )
            }
            Atom::AtLeast(form) => {
                let order = if literal.holds {
                    "is at least"
                } else {
                    "is less than"
                };
                format!("{} {order} {}", self.side(form, 1), self.side(form, -1))
            }
            Atom::Even(form) => format!("{} {is} even", self.number(form)),
        }
    }

    fn range(unknown: &Unknown) -> String {
        let port = |(name, behind): &(String, Behind)| match behind {
            Behind::One => format!("exactly 1 string at {}.{name}", unknown.name),
            Behind::Many => format!("at least 2 strings at {}.{name}", unknown.name),
            _ => format!("at least 1 string at {}.{name}", unknown.name),
        };
        let ports: Vec<_> = unknown.ports.iter().map(port).collect();
        match ports.len() {
            0 => format!("every field {}", unknown.name),
            1 => format!("every field {} with {}", unknown.name, ports[0]),
            _ => format!(
                "every field {} with {}, which are different coins",
                unknown.name,
                ports.join(" and ")
            ),
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut writer = Writer::default();
        let given: Vec<_> = self
            .given
            .iter()
            .map(|literal| writer.literal(literal))
            .collect();
        let mut text = writer.literal(&self.conclusion);
        if !given.is_empty() {
            text = format!("if {}, then {text}", given.join(", and "));
        }

        let mut ranges: Vec<_> = writer
            .unknowns
            .iter()
            .map(|unknown| Writer::range(unknown))
            .collect();
        ranges.extend(
            writer
                .variables
                .iter()
                .map(|name| format!("every whole number {name} from 0 on")),
        );
        if !ranges.is_empty() {
            text = format!("For {}: {text}", ranges.join(", and "));
        } else if text.starts_with(['t', 'i']) {
            text[..1].make_ascii_uppercase();
        }
        write!(f, "{text}.")?;
        if writer.has_second_copy {
            write!(f, " A prime marks a further copy of the same field.")?;
        }

        for (number, link) in (1..).zip(writer.links.clone()) {
            let link = writer.chains(&link, &["first".into(), "last".into()]);
            write!(
                f,
                " Here row{number}(x) is x copies of {link}, with each one's `last` as the next one's `first`."
            )?;
        }
        Ok(())
    }
}
