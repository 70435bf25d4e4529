//! A field as a graph: coins that all have names, and strings as pairs of them.

use std::collections::HashSet;

use nimstring_solver::End;

use super::compose::Composer;
use super::name::Name;
use super::named::NamedField;
use crate::error::Result;

impl NamedField {
    /// A string for each pair of numbered vertices. Vertex 3 is the coin `v3`.
    pub fn from_numbered(edges: &[[usize; 2]]) -> Result<Self> {
        let name = |vertex| Some(Name::new(&format!("v{vertex}")));
        Composer::check_size(edges.len())?;
        Self::from_ends(edges.iter().map(|edge| (edge.map(name), None)))
    }

    /// A string for each two coins, with its own name if it has one. `None` is the ground.
    pub fn from_ends(
        strings: impl IntoIterator<Item = ([Option<Name>; 2], Option<Name>)>,
    ) -> Result<Self> {
        let mut composer = Composer::default();
        for (ends, name) in strings {
            composer.make_room(1)?;
            let [a, b] =
                ends.map(|end| end.map_or(End::Ground, |coin| composer.named_coin(coin).into()));
            let name = name.filter(|name| !composer.has_string(name));
            composer.tie(a, b, name);
        }
        Ok(composer.finish())
    }

    /// A different name for each coin. A fresh one is `o'` and its number, as in printed notation.
    pub fn coin_names(&self) -> Vec<String> {
        let given: Vec<_> = self
            .field
            .coins()
            .map(|coin| self.coin_name(coin))
            .collect();
        let taken: HashSet<_> = given.iter().flatten().cloned().collect();
        let fresh_name = |number: usize| {
            let mut name = format!("o'{number}");
            while taken.contains(&name) {
                name.push('\'');
            }
            name
        };
        let named = given.into_iter().enumerate();
        named
            .map(|(number, name)| name.unwrap_or_else(|| fresh_name(number)))
            .collect()
    }
}
