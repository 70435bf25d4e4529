//! Fields as graphs in a script, remembered calls, and LaTeX.

use std::process::Command;

use serde_json::json;

use crate::support::{answers, finish, has_programs, program, run, run_in};

#[test]
fn every_small_field_survives_the_graph_formats() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
        let has_coin(F, s) = ends(F, s) != ["ground", "ground"]
        for F in census(1, 5) {
          export F as edges to "f.edges"
          assert same(load("f.edges"), F)
          if every s in F: has_coin(F, s) {
            export F as sparse6 to "f.s6"
            assert score(load("f.s6")) == score(F) and len(strings(load("f.s6"))) == len(strings(F))
          }
        }
        print len(census(1, 5))"#;
    assert_eq!(
        run_in(folder.path(), &["-e", script])
            .fine()
            .out
            .lines()
            .last(),
        Some("1518")
    );
}

#[test]
fn a_format_refuses_what_it_cannot_hold() {
    for (export, words) in [
        ("chain(1) as graph6", "no ground"),
        ("loop(2) as graph6", "no parallel"),
        ("{ a - a } as graph6", "no self-loops"),
        ("chain(0) as sparse6", "without a coin"),
        ("G as edges", "an unknown"),
        ("loop(3) + *1 as sparse6", "Nim heap"),
    ] {
        let refused = run(&["-e", &format!("export {export}")]);
        assert!(
            refused.status == 2 && refused.err.contains(words),
            "{}",
            refused.err
        );
    }
    assert!(
        run(&["-e", "export chain(1) as sparse6"])
            .fine()
            .err
            .contains("self-loop")
    );
}

#[test]
fn coins_degrees_and_ends_agree() {
    answers(
        r#"for F in census(0, 4) + [board(2, 2), { "o'1" - o - ground }] {
          assert len(coin_names(F)) == coins(F)
          assert [degree(F, c) for c in coin_names(F)] == degrees(F)
          assert every c in coin_names(F): degree(F, c) == len([s for s in strings(F) if c in ends(F, s)])
        }"#,
    );
    assert_eq!(
        answers("check every c in coin_names(G): degree(G, c) < 3 must be refuted")[0]["counterexample"]
            ["G"],
        "{ a - ground, a - ground, a - ground }"
    );
}

#[test]
fn a_census_lists_the_fields_that_it_counts() {
    let found = answers(
        "census with 4 strings; len(census(4)); census board(2, 2); len(census(board(2, 2)))",
    );
    assert_eq!(
        [&found[0]["fields"], &found[2]["fields"]],
        [&found[1]["result"], &found[3]["result"]]
    );
}

/// Otherwise none of these would end.
#[test]
fn a_recursion_works_each_call_out_once() {
    let found = answers(
        "let K(n) = mex([K(i) + K(n - k - i) for k in 1..2 for i in 0..n - k])
        for n in 1..100: assert K(n) == value(kayles(n))
        let paths(p) = if p[1] == 0 or p[2] == 0 then 1 else paths([p[1] - 1, p[2]]) + paths([p[1], p[2] - 1])
        paths([32, 32])
        let count(F) = if len(strings(F)) == 0 then 1 else 2 * count(cut(F, strings(F)[1])) - count(cut(F, strings(F)[1]))
        count(chain(90))",
    );
    assert_eq!(
        [&found[0]["result"], &found[1]["result"]],
        [&json!(1_832_624_140_942_590_534_u64), &json!(1)]
    );
}

#[test]
fn a_call_is_not_remembered_past_what_it_depends_on() {
    let folder = tempfile::tempdir().unwrap();
    let script = r#"
        let size(n) = coins(load("f.nim"))
        export chain(1) as notation to "f.nim"
        assert size(0) == 1
        export chain(2) as notation to "f.nim"
        assert size(0) == 2

        let is_zero(n) = value(G) == *n
        assume G is P
        assert is_zero(0)
        assume G is *1
        assert not is_zero(0)
        assume G is any
        check is_zero(0) must be refuted

        for k in 1..50 { let f(n) = n + k; assert f(1) == 1 + k }
        let first(F) = strings(F)[1]
        assert first({ a -[X]- b }) == "X" and first({ a -[Y]- b }) == "Y"
        let ring(n) = loop(n)
        assert coins({ ring(3).a - ring(3).a }) == 6"#;
    finish(program().current_dir(folder.path()), script.as_bytes()).fine();
}

const LATEX: &str = r#"
    table cut(chain(n), s1), score(chain(n)), "50% & \\x", [n] for n in 1..8 to "table.tex"
    explain every n in 1..: value(strip(n)) == *1 to "proof.tex""#;

#[test]
fn a_table_and_a_proof_are_set_by_latex() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["-e", LATEX]).fine();
    insta::assert_snapshot!(std::fs::read_to_string(folder.path().join("table.tex")).unwrap());
    if !has_programs(&["pdflatex"]) {
        return;
    }
    let paper = r"\documentclass{article}\begin{document}\input{table}\end{document}";
    std::fs::write(folder.path().join("paper.tex"), paper).unwrap();
    for name in ["paper.tex", "proof.tex"] {
        let mut latex = Command::new("pdflatex");
        finish(
            latex
                .current_dir(folder.path())
                .args(["-halt-on-error", name]),
            b"",
        )
        .fine();
    }
}
