//! Estimates, hints, the review's advice and puzzles, as users see them.

use std::process::Command;

use serde_json::Value as Json;

use crate::support::{Run, answers, finish, program, run_in, shared, skip, texts};

/// The output of statements on one thread, where a budget of positions gives one answer.
fn run(arguments: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &[&["--threads", "1"], arguments].concat())
}

#[test]
fn an_estimate_is_marked_as_one_in_every_place() {
    let script = "estimate board(6, 6) leading 1 within 60000 positions";
    let estimate = &answers(script)[0];
    let moves = estimate["moves"].as_array().unwrap();
    for rated in moves.iter().chain([estimate]) {
        assert_eq!(
            (&rated["exact"], &rated["margin"], &rated["result"]),
            (&false.into(), &Json::Null, &Json::Null)
        );
        assert!((0.001..0.999).contains(&rated["win"].as_f64().unwrap()));
    }
    assert_eq!(estimate["line"][0], moves[0]["string"]);

    let text = run(&["-e", script]).fine().out;
    assert!(text.starts_with("Estimate, not exact"));
    assert_eq!(
        text.matches('%').count() * 2,
        text.matches("about ").count()
    );
}

#[test]
fn only_a_result_that_is_ruled_out_has_no_chance() {
    let tie = |field: &str| {
        let found = answers(&format!("estimate {field} within 2000 positions"));
        found[0]["tie"].as_f64().unwrap()
    };
    assert!(tie("board(4, 4)") > 0.0 && tie("board(5, 5) leading 1") > 0.0);
    assert_eq!(
        (tie("board(5, 5)"), tie("board(4, 4) leading 1")),
        (0.0, 0.0)
    );

    let script = "estimate board(4, 4) leading 16 within 2000 positions";
    let text = run(&["-e", script]).fine().out;
    assert!(text.contains("to tie about 1%, to lose 0%,"), "{text}");
}

#[test]
fn an_estimate_becomes_exact_and_agrees_with_the_scores() {
    let found = answers(
        "use board(2, 3, \"10000000100000001\"); estimate leading -1 within 100 seconds; scores",
    );
    let scores = found[1]["moves"].as_array().unwrap();
    let moves = found[0]["moves"].as_array().unwrap();
    assert_eq!(
        (&found[0]["exact"], moves.len()),
        (&true.into(), scores.len())
    );
    for rated in moves {
        let scored = scores
            .iter()
            .find(|scored| scored["string"] == rated["string"])
            .unwrap();
        assert_eq!(rated["margin"], scored["score"].as_i64().unwrap() - 1);
    }
}

#[test]
fn an_estimate_is_no_value_and_leaves_nothing_in_the_store() {
    assert_eq!(run(&["-e", "assert estimate(board(5, 5)) > 0"]).status, 2);

    let folder = tempfile::tempdir().unwrap();
    let output = program()
        .env("NIMSTRING_STORE", folder.path().join("store"))
        .args(["-e", "estimate board(5, 5) within 3000000 positions; store"])
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.contains("values 0, scores 0, unfinished searches 0"),
        "{text}"
    );
}

#[test]
fn a_query_that_is_stopped_still_helps() {
    let stopped = run(&[
        "--positions",
        "2000",
        "-e",
        "score board(5, 5); winner board(5, 5)",
    ]);
    assert_eq!(
        (stopped.status, stopped.out.matches("`estimate`").count()),
        (3, 2)
    );

    let advised = run(&[
        "--positions",
        "2000",
        "-e",
        "estimate board(5, 5); hint board(5, 5)",
    ])
    .fine()
    .out;
    assert!(advised.contains("Estimate, not exact") && advised.contains("[not solved"));

    let control = run(&[
        "--json",
        "-e",
        "control board(7, 7) + chain(3) + kayles(2) within 5000 positions",
    ]);
    let listed = &control.json()[0];
    let values: Vec<_> = listed["regions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|region| region["value"].as_i64())
        .collect();
    assert_eq!((control.status, listed.get("value")), (3, None));
    assert_eq!(values.iter().filter(|value| value.is_none()).count(), 1);
    assert!(values.contains(&Some(2)));
}

#[test]
fn a_hint_needs_no_game_against_the_program() {
    let found = answers("hint chain(2); use board(2, 2); hint; winning");
    assert_eq!(found[0]["string"], "s2");
    assert!(texts(&found[2]["winning"]).contains(&found[1]["string"].as_str().unwrap().into()));
}

#[test]
fn a_puzzle_takes_only_winning_moves_and_is_played_to_its_end() {
    let start = "puzzle board(3, 3) within 300000 positions";
    let ask = |script: &str| {
        run(&["--json", "-e", &format!("{start}; {script}")])
            .fine()
            .json()
    };
    let found = ask("puzzle solution; winning; scores");
    let [solution, winning, scores] = &found[found.len() - 3..] else {
        unreachable!()
    };
    assert_eq!(solution["winning"], winning["winning"]);
    assert_eq!(found[0]["winning_moves"], texts(&winning["winning"]).len());

    let cuts = scores["moves"].as_array().unwrap();
    let worst = cuts.iter().min_by_key(|cut| cut["score"].as_i64()).unwrap()["string"]
        .as_str()
        .unwrap();
    let refused = ask(&format!("cut {worst}"));
    assert_eq!(refused[refused.len() - 2]["result"], "loss");
    assert!(texts(&refused[refused.len() - 1]["history"]).is_empty());

    let mut moves = String::from("print 0");
    loop {
        let found = ask(&format!("{moves}; winner; scores"));
        let cuts = found[found.len() - 1]["moves"].as_array().unwrap();
        let Some(best) = cuts.iter().max_by_key(|cut| cut["score"].as_i64()) else {
            break;
        };
        assert_eq!(found[found.len() - 2]["result"], "win");
        moves += &format!("; cut {}", best["string"].as_str().unwrap());
    }
    let text = run(&["-e", &format!("{start}; {moves}")]).fine().out;
    assert!(
        text.matches("Right: ").count() == 1 && text.ends_with("you win.\n"),
        "{text}"
    );
}

#[test]
fn several_games_are_summed_up_by_player() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a.txt"),
        "1x2\na1b1 a2b2 b1c1 b2c2 a1a2 b1b2 c1c2",
    )
    .unwrap();
    let text = run_in(folder.path(), &["review", "a.txt", "a.txt"])
        .fine()
        .out;
    let summary = text.split_once("Accuracy in 2 games").unwrap().1;
    for part in [
        "First, in 2 games:",
        "2 times, 2 blunders",
        "Lost 2 games while safe moves were left",
    ] {
        assert!(summary.contains(part), "{summary}");
    }

    // Programs count on one object for each game.
    let reviews = run_in(folder.path(), &["review", "--json", "a.txt", "a.txt"])
        .fine()
        .json();
    let blunders = reviews[0]["accuracy"][0]["blunders"].as_u64().unwrap();
    let first: Vec<_> = summary.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!(
        (reviews.len(), first[0], first[3]),
        (2, "First", &*(2 * blunders).to_string())
    );
    assert!(blunders > 0);
}

#[test]
fn a_commands_word_can_be_a_name_or_a_title() {
    let found = answers(
        "let estimate = 5; let puzzle = [7]; let value = 3; let against = 2; \
         estimate - 1; puzzle[1]; value * 2; value; print against + 1",
    );
    let results = Vec::from_iter(found.iter().map(|one| one["result"].clone()));
    assert_eq!(results, [4, 7, 6, 3, 3]);
    assert_eq!(answers("let value = 3; value *2")[0]["value"], 2);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("game.txt"),
        "Puzzle 12\na1b1\na2b2\na1a2\nb1b2\n",
    )
    .unwrap();
    let shown = run_in(folder.path(), &["--json", "game.txt", "-e", "show"])
        .fine()
        .json();
    assert_eq!(texts(&shown[0]["history"]).len(), 4);
}

#[test]
fn a_choice_of_taking_or_declining_is_not_forced() {
    let found = answers(
        "use { o -[take]- o -[decline]- ground } + chain(1) + chain(5); cut take, decline; review",
    );
    let forced = [0, 1].map(|place| found[0]["moves"][place]["forced"].as_bool());
    assert_eq!(forced, [Some(false), Some(true)]);
}

#[test]
fn a_summary_counts_a_chain_that_is_opened_early() {
    let found = run(&[
        "--json",
        "-e",
        "estimate board(3, 3, \"110000000000010011001000\") within 1000000 positions",
    ])
    .fine()
    .json();
    assert_ne!(found[0]["why"]["chains"], serde_json::json!([]));
    assert!(found[0]["why"]["controller"].is_number());
}

#[test]
fn a_lead_too_large_to_count_is_refused() {
    assert_eq!(
        run(&["-e", "estimate board(2, 2) leading 2147483647"]).status,
        2
    );
}

#[test]
fn a_capture_that_blunders_is_not_refuted_by_its_own_maker() {
    let script = "use { o -[take]- o -[decline]- ground } + chain(6); cut take; review";
    let text = run(&["-e", script]).fine().out;
    assert!(
        text.contains("Best play then: decline") && !text.contains("Refutation"),
        "{text}"
    );
}

#[test]
fn a_summary_says_who_has_control_even_if_they_lose() {
    let summary = |chains: &str| {
        let script = format!("estimate {{ o - o - ground }} + {chains} within 1000000 positions");
        run(&["-e", &script]).fine().out
    };
    assert!(
        summary("sum([chain(3) for i in 1..5])")
            .contains("First can win by 1 whatever Second does")
    );
    let double_deal =
        "It is a double-deal: it declines the last 2 coins. First then has control, and can win";
    assert!(summary("chain(6) + chain(7)").contains(double_deal));
}

#[test]
fn puzzles_come_from_the_whole_games_of_a_file_that_has_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let games = "[Size \"3\"]\n;b[haa];r[haa]\n[Size \"3\"]\n;b[haa]\n";
    std::fs::write(folder.path().join("games.txt"), games).unwrap();
    let found = run_in(
        folder.path(),
        &["-e", "puzzle \"games.txt\" within 300000 positions"],
    );
    assert_eq!(found.status, 2);
    assert!(
        found.err.contains("a second time") && found.out.contains("Puzzle 1 of"),
        "{}{}",
        found.err,
        found.out
    );
}

#[test]
fn control_is_not_blamed_where_keeping_it_loses() {
    let Some(game) = shared("samples/tournament-json/006.txt") else {
        return;
    };
    let moves = &run(&["--json", game.to_str().unwrap(), "-e", "undo to 23; show"])
        .fine()
        .json()[0];
    let field = moves["field"].as_str().unwrap();
    let text = run(&[
        "-e",
        &format!("use {field}; cut e5f5; review within 30000000 positions"),
    ])
    .fine()
    .out;
    assert!(
        text.contains("only e3f3 keeps it, and that falls short"),
        "{text}"
    );
    assert!(
        text.contains("Why e4f4 wins: Second then has control, but First can win by 1"),
        "{text}"
    );
    assert!(!text.contains("Control was lost") && !text.contains("gives control away"));
}

#[test]
fn a_score_is_not_said_to_need_an_opened_chain_while_a_safe_move_is_left() {
    let opens = |field: &str| {
        run(&["-e", &format!("explain score {field}")])
            .fine()
            .out
            .contains("must be opened")
    };
    assert_eq!(
        ["board(1, 2) + chain(3)", "chain(3) + chain(1)"].map(opens),
        [false, true]
    );
}

#[test]
fn each_kind_of_move_is_named_as_a_player_would() {
    for (field, cut, words) in [
        (
            "{ o -[X]- o - ground } + chain(6)",
            "X",
            "the last 2 coins can no longer be declined",
        ),
        (
            "{ o - o -[X]- ground } + chain(3)  + chain(3) + chain(3) + chain(3) + chain(3)",
            "X",
            "control is not worth its price",
        ),
        (
            "{ ground -[X]- o - o - ground } + chain(5) + chain(1)",
            "X",
            "X is a half-hearted handout",
        ),
        (
            "{ ground -[X]- o - o - o - ground } + chain(1)",
            "X",
            "X opens a chain of 3 coins",
        ),
        (
            "{ a -(3)- a, a -[X]- ground, a - ground } + chain(3)",
            "s1",
            "while a safe move is left",
        ),
    ] {
        let text = run(&["-e", &format!("use {field}; cut {cut}; review")])
            .fine()
            .out;
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn a_game_that_was_lost_all_along_shows_what_cost_most() {
    let text = run(&[
        "-e",
        "use { ground -[X]- o - o - o - ground } + loop(4) + chain(8); cut s10; review",
    ])
    .fine()
    .out;
    assert!(
        text.contains("lost from the start, and lost most by move 1, s10."),
        "{text}"
    );
    assert!(
        text.contains("s10 opens a chain of 8 coins. The better"),
        "{text}"
    );
}

#[test]
fn mistakes_become_puzzles_and_a_failed_one_comes_back() {
    let game = "use { ground -[X]- o -[Y]- o - ground } + chain(5); name first \"Ann\"; cut X";
    let ask = |script: &str| run(&["-e", &format!("{game}; {script}")]);
    let text = ask("puzzle with handout as \"ann\"; cut X; puzzle next; cut Y")
        .fine()
        .out;
    for part in [
        "No: X loses",
        "half-hearted",
        "Puzzle 1 of 1, again",
        "Right: Y",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert_eq!(ask("puzzle with handout; cut Y; puzzle next").status, 2);
    for other in ["with taking", "with mistakes as \"Second\""] {
        assert!(
            ask(&format!("puzzle {other}"))
                .out
                .contains("No puzzle was found")
        );
    }
}

#[test]
fn a_students_first_wrong_label_is_explained() {
    let field = "{ a -[W]- ground, a -[X]- ground, a -[Y]- o -[Z]- o - ground }";
    let checks = [
        "with [*0, *0, loony, *1, loony] is *2",
        "with [W == *0, Y == *1, Z == *3]",
        "with [Z == *0]",
        "with [W == loony]",
        "with [W == *0] is *1",
        "+ chain(1) with [W == *0, Z == *1]",
    ];
    let script = checks
        .map(|check| format!("print \"\"; label {field} {check}"))
        .join("; ");
    insta::assert_snapshot!(run(&["-e", &script]).fine().out);
    assert_eq!(run(&["-e", "label chain(2) with [*0]"]).status, 2);
}

#[test]
fn a_nimstring_puzzle_takes_only_its_answer() {
    let ask = |script: &str| {
        run(&[
            "--json",
            "-e",
            &format!("puzzle with nimstring within 9 positions; {script}"),
        ])
        .fine()
        .json()
        .pop()
        .unwrap()
    };
    let value = ask("value")["value"].as_u64().unwrap();
    let is_right = |value| ask(&format!("label is *{value}"))["right"].clone();
    assert_eq!([is_right(value), is_right(value + 1)], [true, false]);

    let cuts = ask("puzzle next; moves");
    let wrong = cuts["moves"]
        .as_array()
        .unwrap()
        .iter()
        .find(|cut| cut["wins"] == false)
        .unwrap();
    assert!(
        texts(
            &ask(&format!(
                "puzzle next; cut {}; list variations",
                wrong["string"]
            ))["variations"][0]["moves"]
        )
        .is_empty()
    );
}

#[test]
fn a_worksheet_is_the_same_for_one_seed() {
    let sheet = |seed| run(&["-e", &format!("worksheet {seed}, 3")]).fine().out;
    assert_ne!(sheet(1), sheet(2));
    insta::assert_snapshot!(sheet(1));
}

#[test]
fn a_worksheet_and_a_working_are_set_by_latex() {
    let tikz = Command::new("kpsewhich").arg("tikz.sty").output();
    if !tikz.is_ok_and(|found| found.status.success()) {
        return skip("needs LaTeX with TikZ");
    }
    let folder = tempfile::tempdir().unwrap();
    let script = r#"worksheet 3 to "sheet.tex"; worksheet 3 to "sheet.html"
        explain { o - a -["x_%&"]- ground, a - o - o - ground, a - ground } + chain(40) + *2 to "sum.tex"
        explain { o - o - G.p } to "open.tex"; explain board(1, 2) as latex to "board.tex""#;
    // Each is made again over itself.
    for _ in 0..2 {
        run_in(folder.path(), &["-e", script]).fine();
    }
    for file in ["sheet.tex", "sum.tex", "open.tex", "board.tex"] {
        let mut latex = Command::new("pdflatex");
        finish(
            latex
                .current_dir(folder.path())
                .args(["-halt-on-error", file]),
            b"",
        )
        .fine();
    }
}

#[test]
fn help_knows_the_players_words() {
    for word in [
        "sacrifice",
        "double-cross",
        "double deal",
        "quads",
        "handouts",
        "six situations",
    ] {
        let page = run(&["-e", &format!("help {word}")]).fine().out;
        assert!(page.to_lowercase().contains(&word[..4]), "{word}");
    }
}
