//! Finding a field's coins and strings by name.

use std::collections::HashMap;
use std::sync::Arc;

use nimstring_solver::{CoinId, StringId};

use super::name::Name;
use super::named::{Coin, NamedField};
use crate::board::LineFromBottom;
use crate::error::{Complaint, Result, complaint};
use crate::words::joined;

/// For finding many coins of one field, without going through them all each time.
pub struct CoinFinder {
    pub named: Arc<NamedField>,
    /// Filled on the first look-up.
    places: Option<HashMap<Name, CoinId>>,
}

impl CoinFinder {
    pub fn new(named: Arc<NamedField>) -> Self {
        Self {
            named,
            places: None,
        }
    }

    pub fn find(&mut self, text: &str) -> Result<CoinId> {
        let places = self.places.get_or_insert_with(|| {
            let coins = self.named.named_coins();
            coins
                .map(|(index, name)| (name.clone(), CoinId(index)))
                .collect()
        });
        match places.get(&Name::new(text)) {
            Some(&coin) => Ok(coin),
            None => self.named.find_coin(text),
        }
    }

    /// Like [`Self::find`], and a fresh coin answers to the name that it is listed under.
    pub fn find_listed(&mut self, text: &str) -> Result<CoinId> {
        self.find(text).or_else(|complaint| {
            let digits = text
                .strip_prefix("o'")
                .map(|rest| rest.trim_end_matches('\''));
            let number = digits.and_then(|digits| digits.parse::<usize>().ok());
            let is_fresh = |&number: &usize| self.named.coins.get(number) == Some(&Coin::Fresh);
            number.filter(is_fresh).map(CoinId).ok_or(complaint)
        })
    }
}

impl NamedField {
    pub fn find_string(&self, text: &str) -> Result<StringId> {
        let names = || self.strings.iter().enumerate();
        // A board's lines answer to other spellings, in a sum of boards too.
        let (bare, qualifier) = text.split_at(text.find('@').unwrap_or(text.len()));
        let line = LineFromBottom::read(bare).or_else(|| LineFromBottom::on_square(bare));
        let respelt = line.map(|line| line.name() + qualifier);
        for spelling in [Some(text), respelt.as_deref()].into_iter().flatten() {
            if let Some(index) = find("string", spelling, names())? {
                return Ok(StringId(index));
            }
        }

        let Some(size) = self.board().map(|board| board.size()) else {
            return Err(missing("string", text, names()));
        };
        let is_on_board = line.and_then(|line| size.counted_from_top(line)).is_some();
        Err(match respelt.filter(|_| is_on_board) {
        Some(name) => complaint!("the line {name} is already drawn"),
        None => complaint!("`{text}` is not a line of this board of {size}").help(
            "a line is named by two neighbouring dots, such as `a1b1`; `a1` is at the bottom left",
        ),
    })
    }

    pub fn find_coin(&self, text: &str) -> Result<CoinId> {
        let found = find("coin", text, self.named_coins())?;
        found
            .map(CoinId)
            .ok_or_else(|| missing("coin", text, self.named_coins()))
    }

    fn named_coins(&self) -> impl Iterator<Item = (usize, &Name)> + Clone {
        self.coins
            .iter()
            .enumerate()
            .filter_map(|(index, coin)| match coin {
                Coin::Named(name) => Some((index, name)),
                _ => None,
            })
    }
}

fn listed<'a>(mut names: impl Iterator<Item = (usize, &'a Name)>) -> String {
    const MOST_LISTED: usize = 12;
    let first = joined(names.by_ref().take(MOST_LISTED).map(|(_, name)| name), ", ");
    if names.next().is_some() {
        first + ", …"
    } else {
        first
    }
}

/// The place of the name that reads as `text`, or else of the only one that adds a qualifier to it.
fn find<'a>(
    what: &str,
    text: &str,
    names: impl Iterator<Item = (usize, &'a Name)> + Clone,
) -> Result<Option<usize>> {
    let wanted = Name::new(text);
    if let Some((index, _)) = names.clone().find(|(_, name)| name.reads_as(&wanted)) {
        return Ok(Some(index));
    }
    let mut qualified = names.filter(|(_, name)| name.qualifies(&wanted));
    if qualified.clone().nth(1).is_some() {
        return Err(complaint!("more than one {what} is named `{text}`")
            .help(format!("choose among {}", listed(qualified))));
    }
    Ok(qualified.next().map(|(index, _)| index))
}

fn missing<'a>(
    what: &str,
    text: &str,
    names: impl Iterator<Item = (usize, &'a Name)>,
) -> Complaint {
    let known = listed(names);
    let help = if known.is_empty() {
        format!("it has no named {what}")
    } else {
        format!("its {what}s are {known}")
    };
    complaint!("the field has no {what} named `{text}`").help(help)
}
