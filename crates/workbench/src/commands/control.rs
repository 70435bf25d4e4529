//! `control`: the fight for control, in a player's terms.

use std::cmp::Ordering;

use nimstring_analysis::control::{self, Control, KeepingCut, Parity, Unsettled, controller};
use nimstring_analysis::regions::{Region, RegionKind};
use nimstring_engine::budget::Budget;
use nimstring_game::play::Game;
use nimstring_game::words::{joined, signed};
use nimstring_lang::{Result, catalogue};
use nimstring_solver::{Stop, Value};

use super::frame::{Call, Clause, Command, Role};
use crate::render::json::answer_json;
use crate::render::layout::listing;
use crate::render::phrases::{Standing, coins, whose_turn};
use crate::report::{Report, no_answer};
use crate::session::{Request, Session, Subject};

pub const COMMAND: Command = Command {
    word: "control",
    clauses: &[Clause::Within],
    usage: "control [F] [within n seconds|positions]",
    summary: "chains, loops, regions, and who has control",
    example: "control icelandic(2, 2) + chain(3)",
    role: Role::Query,
    run,
};

fn run(call: &mut Call) -> Result<()> {
    let request = ControlRequest {
        subject: call.subject()?,
        budget: call.budget()?,
    };
    call.answer_or_part(request)
}

#[derive(Debug)]
pub struct ControlRequest {
    pub subject: Subject,
    pub budget: Option<Budget>,
}

impl Request for ControlRequest {
    type Answer = Result<Control, Unsettled>;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let game = session.scored_game_of(self.subject)?;
        // A limit on every query says how long the user will wait, as a budget does.
        let is_limited = session.host.timeout.is_some() || session.host.nodes.is_some();
        let budget = self
            .budget
            .or(is_limited.then_some(Budget::Nodes(u64::MAX)));
        let found = control::control(&mut session.solver, &game, budget, catalogue::recognise);
        Ok(found.map_err(|unsettled| *unsettled))
    }
}

impl Report for Control {
    fn text(&self) -> String {
        let account = Account {
            control: self,
            standing: (&self.game).into(),
            holder: self.game.player_name(self.holder()),
        };

        let overview = Overview {
            game: &self.game,
            regions: &self.regions,
        };
        [
            overview.whole(self.capturable, Some(self.value), self.mover_wants),
            who_has_control(&self.game, self.value),
            account.keeping_cuts(),
            account.worth(),
        ]
        .concat()
    }

    fn json(&self) -> Option<String> {
        answer_json("control", self, None)
    }
}

impl Report for Unsettled {
    fn text(&self) -> String {
        let game = &self.game;
        let overview = Overview {
            game,
            regions: &self.regions,
        };
        let lacking = match self.value {
            Some(value) => who_has_control(game, value) + "The moves that keep it are not known.",
            None => "Who has control is not known.".into(),
        };
        let known = overview.whole(self.capturable, self.value, self.mover_wants);
        let stopped = no_answer(self.stop, "");
        format!(
            "{stopped}{known}{lacking} `control within N seconds` searches on, and `estimate` gives an opinion.\n"
        )
    }

    fn json(&self) -> Option<String> {
        answer_json("control", self, self.stop())
    }

    fn stop(&self) -> Option<Stop> {
        Some(self.stop)
    }
}

fn who_has_control(game: &Game, value: Value) -> String {
    let holder = game.player_name(controller(game, value));
    format!("The Nimstring value is {value}, so {holder} has control.\n")
}

/// What can be said without the value of the whole.
struct Overview<'a> {
    game: &'a Game,
    regions: &'a [Region],
}

impl Overview<'_> {
    fn whole(&self, capturable: usize, value: Option<Value>, mover_wants: Parity) -> String {
        match value {
            Some(Value::Loony) => self.position(capturable, true),
            _ => self.position(capturable, false) + &self.long_chain_rule(mover_wants),
        }
    }

    /// Whose turn it is, what can be taken, and the regions that this leaves.
    fn position(&self, capturable: usize, is_loony: bool) -> String {
        let standing = self.game.into();
        let mover = self.game.player_name(self.game.mover());
        let choice = if is_loony {
            ", or decline the last of them"
        } else {
            ""
        };
        let captures = match capturable {
            0 => String::new(),
            count => format!(
                "{mover} can take {} now{choice}. That leaves:\n",
                coins(count, &standing)
            ),
        };
        let regions = listing(
            self.regions
                .iter()
                .map(|region| self.region(region, &standing)),
        );
        [whose_turn(&standing), captures, regions].concat()
    }

    /// What it is, its value, and where it is.
    fn region(&self, region: &Region, standing: &Standing) -> [String; 3] {
        let size = coins(region.coins.len(), standing);
        let what = match (region.kind, &region.known_as) {
            (RegionKind::LongChain, _) => format!("long chain of {size}"),
            (RegionKind::LongLoop, _) => format!("loop of {size}"),
            (RegionKind::Short, _) => format!("short part of {size}"),
            (RegionKind::Undecided, None) => format!("undecided region of {size}"),
            (RegionKind::Undecided, Some(name)) => format!("undecided region of {size}, {name}"),
        };
        let value = region.value.map_or("?".into(), |value| value.to_string());

        let named = self.game.field();
        let names: Option<Vec<_>> = region
            .coins
            .iter()
            .map(|&coin| named.coin_name(coin))
            .collect();
        let place = match names {
            Some(names) if !names.is_empty() => names.join(" "),
            _ => format!("at string {}", region.strings[0]),
        };
        [what, value, place]
    }

    fn long_chain_rule(&self, mover_wants: Parity) -> String {
        let [mover, other] = [self.game.mover(), self.game.mover().other()]
            .map(|player| self.game.player_name(player));
        let (wants, other_wants) = match mover_wants {
            Parity::Odd => ("odd", "even"),
            Parity::Even => ("even", "odd"),
        };
        let so_far = self
            .regions
            .iter()
            .filter(|region| region.kind == RegionKind::LongChain)
            .count();
        format!(
            "Long Chain Rule: {mover} wants an {wants} number of long chains in the end, \
             {other} an {other_wants} one. So far: {so_far}.\n"
        )
    }
}

/// Each method gives one part of the text, which is empty if it does not apply.
struct Account<'a> {
    control: &'a Control,
    standing: Standing,

    holder: &'a str,
}

impl Account<'_> {
    fn keeping_cuts(&self) -> String {
        let described = |cut: &KeepingCut| match cut.gives {
            0 => cut.string.to_string(),
            given => format!("{} (sacrifices {given})", cut.string),
        };
        match &self.control.keeping[..] {
            [] => String::new(),
            cuts => format!(
                "Moves that keep it: {}.\n",
                joined(cuts.iter().map(described), ", ")
            ),
        }
    }

    fn worth(&self) -> String {
        let (Some(best), Some(margin)) = (self.control.score, self.control.holders_margin()) else {
            return "The score was not solved in the time allowed; `score` searches on.\n".into();
        };
        let result = match margin.cmp(&0) {
            Ordering::Greater => format!("wins by {margin}"),
            Ordering::Equal => "only ties".into(),
            Ordering::Less => format!("loses by {}", -margin),
        };
        let mut out = format!("With best play {} {result}.\n", self.holder);

        if let Some(keeping) = self
            .control
            .score_with_control
            .filter(|&keeping| keeping < best)
        {
            let (keeping, best) = (signed(keeping), signed(best));
            out += &format!(
                "Control is not worth its price: the best move that keeps it nets {keeping}, \
                 against {best} for giving it up.\n"
            );
        }
        if margin <= 0 {
            out += &format!(
                "Winning Nimstring does not win this game: {}.\n",
                self.why_not_enough(margin)
            );
        }
        out
    }

    /// Why the holder of control ends with no more than this margin.
    fn why_not_enough(&self, margin: i32) -> String {
        let lead = self.control.game.lead_of(self.control.holder());
        if margin > lead {
            let gain = signed(margin - lead);
            return format!(
                "it brings {gain}, but {} is already {} behind",
                self.holder, -lead
            );
        }

        let (mut long_coins, mut handouts) = (0, 0);
        for region in &self.control.regions {
            if let Some(handout) = region.kind.handout() {
                long_coins += region.coins.len();
                handouts += handout;
            }
        }
        if long_coins == 0 {
            return "there is no long chain yet to pay for it, \
                    and short chains and sacrifices decide the score"
                .into();
        }
        format!(
            "keeping it means declining 2 of each long chain and 4 of each loop, \
             up to {handouts} of their {}, and any sacrifices on top",
            coins(long_coins, &self.standing)
        )
    }
}
