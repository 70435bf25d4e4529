//! The command line: exit statuses, JSON, limits, pipes, `save` and the snapshot runner.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::{finish, program, run, run_in};

#[test]
fn exit_statuses() {
    for (arguments, status) in [
        (&["-e", "value { }"][..], 0),
        (&["-e", "assert 1 == 2"], 1),
        (&["-e", "check value(G) == *0"], 1),
        (&["-e", "check value(G) == *0 must be refuted"], 0),
        (&["-e", "value {"], 2),
        (&["--memory", "lots"], 2),
        (&["no-such-file.nim"], 2),
        (&["-e", "value board(6, 6)", "--timeout", "0.05"], 3),
    ] {
        assert_eq!(run(arguments).status, status, "{arguments:?}");
    }
}

#[test]
fn json_has_one_object_for_each_query_and_nothing_else() {
    let found = run(&["--json", "-e", "let C = chain(2); use C; cut s1; value; undo; moves; score; assert true; value G + C; value { G.p - ground }"]).fine().json();
    assert_eq!(found.len(), 5);
    assert_eq!(found[0]["value"], "loony");
    assert_eq!(
        found[1]["moves"][1],
        json!({ "string": "s2", "value": 0, "wins": true })
    );
    assert_eq!(
        (&found[2]["score"], &found[3]["value"], &found[4]["value"]),
        (&json!(-2), &json!("G + *1"), &json!(null))
    );
    assert_eq!(found[4]["witnesses"].as_array().unwrap().len(), 2);
}

#[test]
fn a_stopped_query_says_what_it_knows_and_the_script_goes_on() {
    let found = run(&[
        "--json",
        "--timeout",
        "0.5",
        "-e",
        "value board(6, 6) + wheel(4); score board(6, 6) + { o - o }; value *1",
    ])
    .json();
    assert_eq!(
        found[0],
        json!({ "query": "value", "solved_parts": [2], "unsolved_parts": 1, "stopped": "timeout" })
    );
    assert_eq!(
        found[1],
        json!({ "query": "score", "low": -34, "high": 38, "stopped": "timeout" })
    );
    assert_eq!(found[2]["value"], 1);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = program()
        .args(["-e", "for i in 1..1000000: print i"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn standard_input_takes_scripts_in_any_encoding_and_diagrams() {
    let script = "let B = {\r\n  ground - o - ground\r\n}\r\nvalue B\r\n";
    let utf_16: Vec<u8> = format!("\u{feff}{script}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        script.as_bytes(),
        format!("\u{feff}{script}").as_bytes(),
        &utf_16,
    ] {
        assert_eq!(finish(&mut program(), bytes).fine().out, "*1\n");
    }
    assert_eq!(
        finish(program().arg("--json"), b"+-+\n|\n+ +\n")
            .fine()
            .json()[0]["lines"],
        "1010"
    );
    assert!(
        finish(&mut program(), b"value { }\n\nvalue oops\n")
            .err
            .contains("stdin:3:7")
    );
}

#[cfg(unix)]
#[test]
fn it_runs_in_a_small_address_space() {
    let script = "ulimit -v 2000000; exec \"$0\" --memory 64M --threads 64 -e 'value board(3, 3); check value({ G.p - ground }) != *9 up to 4 strings'";
    let run = finish(
        std::process::Command::new("sh")
            .args(["-c", script])
            .arg(program().get_program())
            .env("NIMSTRING_STORE", "off"),
        b"",
    )
    .fine();
    assert!(run.out.starts_with("*2\nthe claim: tested"));
}

#[test]
fn a_saved_session_replays_and_includes_are_relative_and_acyclic() {
    let folder = tempfile::tempdir().unwrap();
    let first = run_in(
        folder.path(),
        &[
            "-e",
            "let f(n) = loop(n)\nuse f(3); cut s1; help value; value; save \"s.nim\"",
        ],
    )
    .fine();
    assert!(
        first.out.contains(
            &run_in(folder.path(), &["s.nim"])
                .fine()
                .out
                .lines()
                .take(2)
                .collect::<Vec<_>>()
                .join("\n")
        )
    );
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    std::fs::write(
        folder.path().join("inner/a.nim"),
        "include \"../s.nim\"; include \"b.nim\"",
    )
    .unwrap();
    std::fs::write(
        folder.path().join("inner/b.nim"),
        "value f(2); include \"a.nim\"",
    )
    .unwrap();
    let cyclic = run_in(folder.path(), &["inner/a.nim"]);
    assert!(
        cyclic.status == 2 && cyclic.out.contains("*1") && cyclic.err.contains("includes itself"),
        "{}",
        cyclic.err
    );
}

#[test]
fn the_snapshot_runner_shows_changes_and_accepts_them() {
    let folder = tempfile::tempdir().unwrap();
    let test = |script: &str, flags: &[&str]| {
        std::fs::write(folder.path().join("t.nim"), script).unwrap();
        run_in(folder.path(), &[&["test", "."], flags].concat())
    };
    assert_eq!(test("value chain(1)", &[]).status, 1);
    test("value chain(1)", &["--accept"]).fine();
    test("value chain(2)", &["--threads", "1"]).fine();
    let changed = test("value chain(3)", &[]);
    assert!(changed.status == 1 && changed.out.contains("-*1\n+*0\n"));
    assert_eq!(test("check value(G) == *0", &["--accept"]).status, 1);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("t.snap")).unwrap(),
        "*1\n"
    );
}

#[test]
fn users_text_stays_text() {
    let dot = run(&["-e", "export { \"a\\\"]\u{1b}[2J\" - ground } as dot"])
        .fine()
        .out;
    assert!(dot.contains("label = \"a\\\"]\u{fffd}[2J\""), "{dot}");
    assert_eq!(
        run(&["-e", "table -1 for t in [\"=1+1\", \"a,b\"] as csv"])
            .fine()
            .out,
        "t,-1\n'=1+1,-1\n\"a,b\",-1\n"
    );
}

#[test]
fn completions_and_the_man_page_are_made() {
    assert!(
        run(&["completions", "bash"])
            .fine()
            .out
            .contains("--timeout")
    );
    assert!(run(&["man"]).fine().out.contains(".TH nimstring"));
}

/// `sharing.rs` has the tests for a build with the feature.
#[cfg(not(feature = "valkey"))]
#[test]
fn a_build_without_sharing_says_how_to_get_it() {
    let refused = run(&["--share", "redis://127.0.0.1:1", "-e", "value chain(2)"]);
    assert_eq!((refused.status, &refused.out[..]), (2, ""));
    assert!(refused.err.contains("--features valkey"), "{}", refused.err);
    crate::support::say_skipped("the tests of --share need `--features valkey`");
}
