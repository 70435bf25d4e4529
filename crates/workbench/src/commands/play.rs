//! `play`: a game against the program.

use nimstring_analysis::evaluation::Evaluation;
use nimstring_analysis::opponent::{self, Basis, Choice, Level, Opponent};
use nimstring_analysis::scores::GameResult;
use nimstring_engine::budget::Budget;
use nimstring_game::play::{Game, Player, Rules};
use nimstring_lang::{Result, fault};

use super::frame::{Call, Clause, Command, Context, Role};
use super::show::{ShowRequest, Tags};
use crate::render::json::answer_json;
use crate::render::phrases::{about_win_and_tie, outcome_by};
use crate::report::{Event, MoveMade, Report};
use crate::session::{Current, Request, Session, Subject};

pub const COMMAND: Command = Command {
    word: "play",
    clauses: &[Clause::Against, Clause::As, Clause::With, Clause::Within],
    usage: "play [F] [as first|second] [with boxes|nimstring] \
            [against beginner|casual|club|expert|full] [within n seconds|positions]",
    summary: "play against the program",
    example: "play board(2, 2); cut a1b1",
    role: Role::Change,
    run,
};

const SIDES: &[(&str, Player)] = &[("first", Player::First), ("second", Player::Second)];

fn run(call: &mut Call) -> Result<()> {
    let request = PlayRequest {
        subject: call.subject()?,
        rules: call.choice(Clause::With, Rules::NAMED)?,
        user: call.choice(Clause::As, SIDES)?,
        level: call.choice(Clause::Against, Level::NAMED)?,
        budget: call.budget()?,
    };
    call.answer(request)?;
    let_program_move(call)
}

/// What is left out stays as it was, or is the usual.
#[derive(Clone, Debug)]
pub struct PlayRequest {
    pub subject: Subject,
    pub user: Option<Player>,
    pub rules: Option<Rules>,
    pub level: Option<Level>,
    /// For each move of the program's.
    pub budget: Option<Budget>,
}

impl Request for PlayRequest {
    type Answer = Event;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let goes_on = matches!(self.subject, Subject::Current);
        let earlier = session.opponent().filter(|_| goes_on);
        let mut study = session.study_of(self.subject)?;
        let game = study.game().clone().with_sides()?;
        let usual = earlier.unwrap_or(Opponent {
            rules: study.chapter.rules,
            ..Opponent::usual(&game)
        });
        let budget = self.budget.unwrap_or(usual.budget);
        let opponent = Opponent {
            side: self.user.map_or(usual.side, Player::other),
            rules: self.rules.unwrap_or(usual.rules),
            level: self.level.unwrap_or(usual.level),
            budget,
            seed: session.next_seed(budget),
            sets_traps: true,
            has_won: false,
        };
        session.require_playable(&game, opponent.rules)?;

        let user = game.player_name(opponent.side.other()).into();
        if goes_on {
            session.close_game();
        }
        (study.chapter.game, study.chapter.rules) = (game, opponent.rules);
        session.make_current(Current {
            study,
            opponent: Some(opponent),
            puzzle: None,
        });
        Ok(Event::Began {
            rules: opponent.rules,
            user,
        })
    }
}

/// In a game against the program, says each of its moves as it is made, and then what the user faces.
pub(super) fn let_program_move(context: &mut Context) -> Result<()> {
    let Some(opponent) = context.session.opponent() else {
        return Ok(());
    };
    loop {
        context.session.start_query();
        match context.ask(ReplyRequest)? {
            Some(reply) => context.say(&reply)?,
            None => break,
        }
    }
    let game = context.session.game()?;
    if !game.is_over() {
        // In a puzzle off the board, nothing else says what the strings are called.
        let needs_names = context.session.puzzle().is_some() && !game.is_on_board();
        return context.answer(ShowRequest {
            tags: needs_names.then_some(Tags::Names),
            ..ShowRequest::default()
        });
    }
    let ended = Event::Ended {
        result: GameResult::of_ending(opponent.rules, game, opponent.side.other()),
        standing: game.into(),
    };
    context.say(&ended)
}

/// One move of the program's in the current game, if it is its turn.
#[derive(Debug)]
pub struct ReplyRequest;

impl Request for ReplyRequest {
    type Answer = Option<Reply>;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let current = session.current()?;
        let Some(opponent) = current.opponent.filter(|_| current.is_programs_turn()) else {
            return Ok(None);
        };
        let game = current.game().clone();
        let choice = session.ask(ChoiceRequest { game, opponent })?;

        let current = session.current()?;
        current.opponent = Some(Opponent {
            has_won: choice.basis.is_won(),
            ..opponent
        });
        let made = current.play(choice.made);
        Ok(Some(Reply { choice, made }))
    }
}

/// The move that an opponent would make.
#[derive(Debug)]
pub struct ChoiceRequest {
    pub game: Game,
    pub opponent: Opponent,
}

impl Request for ChoiceRequest {
    type Answer = Choice;

    fn answer(self, session: &mut Session) -> Result<Self::Answer> {
        let Self { game, opponent } = self;
        session.require_playable(&game, opponent.rules)?;
        let choice =
            session.search(|solver, engine| opponent::choose(solver, engine, &game, opponent))?;
        choice.ok_or_else(|| fault!("the game is over"))
    }
}

#[derive(Debug)]
pub struct Reply {
    pub choice: Choice,
    pub made: MoveMade,
}

impl Report for Reply {
    fn text(&self) -> String {
        format!(
            "{} [{}].\n",
            self.made.described(),
            basis(self.choice.basis)
        )
    }

    fn json(&self) -> Option<String> {
        answer_json("play", &self.choice, None)
    }
}

pub(super) fn basis(basis: Basis) -> String {
    match basis {
        Basis::Evaluated(Evaluation::Proved {
            result: GameResult::Tie,
            ..
        }) => "solved: best play is a tie".into(),
        Basis::Evaluated(Evaluation::Proved { result, margin }) => {
            format!("solved: this side {}", outcome_by(result, margin))
        }
        Basis::Evaluated(Evaluation::Estimated(chances)) => format!(
            "not solved; estimate: this side's chance{} is {}",
            chances.possible_tie().map_or("", |_| " to win"),
            about_win_and_tie(chances)
        ),
        Basis::Control => "not solved; this fights for control".into(),
        Basis::Habit => "not solved; played at the chosen level".into(),
    }
}
