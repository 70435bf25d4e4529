//! Limits on time and memory, and answers that must not mislead.

use std::process::Stdio;

use serde_json::json;

use crate::support::{answers, program, run, run_in};

#[test]
fn a_time_limit_ends_a_loop_of_quick_queries_and_a_wait_for_input() {
    let endless = "for a in 1..100000: for b in 1..100000: assert value(chain(2)) == *1";
    for script in [
        endless,
        "value board(7, 7); print 1",
        "play board(7, 7) as second within 999",
    ] {
        let stopped = run(&["--time-limit", "0.2", "-e", script]);
        assert_eq!(stopped.status, 3, "{script}\n{}", stopped.err);
        assert!(!stopped.out.ends_with("\n1\n"));
    }
    run(&["--time-limit", "1000", "-e", "value chain(2)"]).fine();

    let mut waiting = program()
        .args(["--time-limit", "0.2"])
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _open_input = waiting.stdin.take();
    assert_eq!(waiting.wait().unwrap().code(), Some(3));
}

#[test]
fn a_drawing_stops_with_its_query() {
    let folder = tempfile::tempdir().unwrap();
    let star = "draw { for i in 1..1000: hub - o } \"star.svg\" with names";
    assert_eq!(
        run_in(folder.path(), &["--timeout", "0.001", "-e", star]).status,
        3
    );
    assert!(!folder.path().join("star.svg").exists());
}

#[test]
fn names_and_cells_hold_only_so_much() {
    let list = "[n for n in 1..1000000]";
    let many = |value: &str| {
        (0..9)
            .map(|n| format!("let L{n} = {value}\n"))
            .collect::<String>()
    };
    run(&["-e", &format!("let L = {list}\n{}", many("L"))]).fine();

    for script in [many(list), format!("table {list} for row in 1..9")] {
        let refused = run(&["-e", &script]);
        assert!(
            refused.status == 2 && refused.err.contains("strings and items"),
            "{}",
            refused.err
        );
    }
}

#[test]
fn a_check_that_is_stopped_says_how_far_it_got() {
    let claim = "check score(G + wheel(5)) < 99 up to 6 strings";
    let limited = ["--threads", "1", "--positions", "3000", "-e", claim];
    let stopped = run(&[&["--json"], &limited[..]].concat()).json().remove(0);
    let [tried, all] = ["cases_tried", "cases"].map(|key| stopped[key].as_u64().unwrap());
    assert!(
        0 < tried && tried < all && stopped.get("verdict").is_none(),
        "{stopped}"
    );
}

#[test]
fn a_check_that_is_stopped_while_proving_does_not_claim_to_have_tried_all_cases() {
    let claim = "check score(G + wheel(5)) > -99 up to 6 strings";
    let stopped = run(&["--threads", "1", "--positions", "500", "-e", claim]);
    assert!(
        stopped
            .out
            .contains("no counterexample in 372 small cases.\n  the prover was still at work on "),
        "{}",
        stopped.out
    );
}

#[test]
fn a_check_of_a_range_that_is_stopped_says_where() {
    let claim = "check every n in 1..9: value(board(n, n)) != *77";
    let stopped = run(&["--threads", "1", "--positions", "60000", "-e", claim]);
    assert!(
        stopped.out.ends_with("It had come to n = 4.\n"),
        "{}",
        stopped.out
    );
}

#[test]
fn a_verdict_carries_its_assumptions() {
    let verdict = answers(
        "assume G is not loony; assume G.p has 3 strings; check value({ o - G.p }) == value(G)",
    );
    let expected = json!([{ "unknown": "G", "values": [{ "value": "loony", "has": false }], "least_strings": { "p": 3 } }]);
    assert_eq!(verdict[0]["assumptions"], expected);
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let status = program()
        .arg("--help")
        .stdout(full)
        .stderr(Stdio::null())
        .status();
    assert_eq!(status.unwrap().code(), Some(2));
}

#[test]
fn help_follows_the_colour_flag() {
    let has_colour = |arguments: &[&str]| {
        let output = program()
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .args(arguments)
            .output();
        output.unwrap().stdout.contains(&0x1b)
    };
    assert!(has_colour(&["--help"]));
    assert!(!has_colour(&["--color", "never", "--help"]));
    assert!(!has_colour(&["review", "--help", "--color=never"]));
}

#[test]
fn a_name_is_short_however_it_is_made() {
    let long = "x".repeat(100_000);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.edges"), format!("a {long}\n")).unwrap();
    let record = format!(r#"{{"R": "{long}", "game": "r(a1,h)"}}"#);
    std::fs::write(folder.path().join("g.json"), record).unwrap();

    for script in [
        format!("{{ for i in 1..100000: {long}[i] - o }}"),
        format!("{{ for i in 1..100000: \"{long}\"[i] - o }}"),
        format!("{{ o -[\"{long}\"]- o }}"),
        format!("{{ G.\"{long}\" - o }}"),
        format!("{{ a[{}] - o }}", ["1"; 200].join(", ")),
        format!("unknown {long}"),
        "load(\"g.edges\")".into(),
        "load(\"g.json\")".into(),
    ] {
        std::fs::write(folder.path().join("s.nim"), &script).unwrap();
        let refused = run_in(folder.path(), &["s.nim"]);
        assert!(
            refused.status == 2 && refused.err.contains("limit of 200 bytes"),
            "{:.40}\n{:.300}",
            script,
            refused.err
        );
    }
    let longest = &long[..200];
    answers(&format!(
        "let F = {{ {longest} - o }}; let D = F + F; assert coins({{ D.{longest}@2 - o }}) == 5"
    ));
}

#[test]
fn a_stopped_query_offers_an_estimate_only_if_the_engine_plays_its_game() {
    for (query, is_offered) in [
        ("score board(3, 3)", true),
        ("line board(3, 3)", true),
        ("score board(3, 3) with misere", false),
        ("line board(3, 3) with misere", false),
    ] {
        let said = run(&["--positions", "100", "-e", query]).out;
        assert!(said.starts_with("No answer"), "{said}");
        assert_eq!(said.contains("`estimate`"), is_offered, "{query}: {said}");
    }
}
