"""Fields, from all their sources, and what can be asked of them."""

import copy
import functools
import pickle
import random

import networkx as nx
import numpy
import pytest

import nimstring
from nimstring import LOONY, Field, Formula, Nimber


def score_by_the_rules(edges):
    @functools.cache
    def score(left):
        def net(cut):
            rest = left - {cut}
            held = {end for string in rest for end in edges[string]}
            captured = len(set(edges[cut]) - held - {"ground"})
            return captured + score(rest) if captured else -score(rest)

        return max(map(net, left), default=0)

    return score(frozenset(range(len(edges))))


def random_edges(seed):
    rng = random.Random(seed)
    vertices = ["ground", 0, 1, "v1", "1", (2, 3), "g", "o", "G", "a b", 'q"']
    vertices = rng.sample(vertices, 5)
    return [(rng.choice(vertices), rng.choice(vertices)) for _ in range(rng.randrange(9))]


@pytest.mark.filterwarnings("ignore::nimstring.InputWarning")
@pytest.mark.parametrize("seed", range(150))
def test_a_multigraph_keeps_its_score_in_every_form(seed):
    edges = random_edges(seed)
    field = Field.from_edges(edges)
    again = Field.from_networkx(field.to_networkx())
    forms = [
        field,
        again,
        Field.from_networkx(nx.MultiGraph(edges)),
        Field(str(field)),
        pickle.loads(pickle.dumps(field)),
    ]
    assert [form.score() for form in forms] == [score_by_the_rules(edges)] * 5
    assert again.is_isomorphic(field) and again.scores() == field.scores()
    assert forms[3] == forms[4] == field


@pytest.mark.parametrize("seed", range(100))
def test_graph6_and_sparse6_agree_with_networkx(seed):
    rng = random.Random(seed)
    size = rng.choice([2, 3, 4, 5, 8, 9, 16, 17, 63, 70])
    graph = nx.MultiGraph(
        [(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randrange(1, 12))]
    )

    def pairs(own):
        return sorted(tuple(sorted(edge)) for edge in own.edges())

    numbered = Field.from_edges(graph.edges())
    written = nx.from_sparse6_bytes(numbered.export("sparse6").strip().encode())
    written.remove_nodes_from(list(nx.isolates(written)))
    assert nx.is_isomorphic(nx.MultiGraph(written), graph)
    assert Field.from_graph6(numbered.export("sparse6")).is_isomorphic(numbered)

    simple = nx.gnp_random_graph(size, 0.4, seed=seed)
    simple.add_edge(0, size - 1)
    word = nx.to_graph6_bytes(simple, header=False)
    assert Field.from_graph6(word).export("graph6") == word.decode()
    assert pairs(
        nx.parse_edgelist(Field.from_graph6(word).export("edges").splitlines(), nodetype=int)
    ) == pairs(simple)


def test_the_ground_of_a_graph():
    path = nx.path_graph(3)
    assert Field.from_networkx(path).score() == 3
    assert Field.from_networkx(path, ground=0).value() is LOONY
    assert Field.from_networkx(Field("chain(3)").to_networkx(ground=-1)).score() == -3
    chain = Field("chain(3)")
    assert Field.from_edges(chain.ends.values()).is_isomorphic(chain)
    twice = nx.disjoint_union(chain.to_networkx(), chain.to_networkx(ground=0))
    assert Field.from_networkx(twice).is_isomorphic(chain + chain)
    with pytest.warns(nimstring.InputWarning, match="taken for a coin"):
        Field.from_edges([(0, "g")])
    with pytest.raises(nimstring.BadInput, match="no vertex '0'"):
        Field.from_edges([(0, 1)], ground="0")
    with pytest.raises(nimstring.BadInput, match="no vertex 7"):
        Field.from_networkx(path, ground=7)
    with pytest.raises(nimstring.BadInput, match="directed"):
        Field.from_networkx(nx.DiGraph(path))
    with pytest.raises(nimstring.BadInput, match="Nim heap"):
        Field("chain(1) + *2").to_networkx()


def test_nimbers_add_by_xor_and_print_as_at_the_prompt():
    assert Nimber(6) + Nimber(3) == Nimber(5) == sum([Nimber(4), Nimber(1)])
    assert Nimber(2) + LOONY is LOONY + Nimber(2) is sum([LOONY]) is LOONY
    assert [f"{value}" for value in sorted([LOONY, Nimber(2), Nimber(0)])] == ["*0", "*2", "☽"]
    assert nimstring.mex([Nimber(0), Nimber(2), LOONY]) == Nimber(1)
    assert pickle.loads(pickle.dumps([LOONY, Nimber(3)])) == [LOONY, Nimber(3)]
    assert Nimber(1) ^ Nimber(2) == 3 and Nimber(0) in {0} and 1 < Nimber(2) != LOONY
    with pytest.raises(TypeError):
        Nimber(2) + 1
    with pytest.raises(ValueError):
        Nimber(-1)


def test_values_labels_and_scores():
    chain = Field("{ ground -[a]- o -[b]- o -[c]- ground }")
    assert (chain.value(), chain.outcome(), chain.best()) == (Nimber(1), "N", "b")
    assert chain.labels() == {"a": LOONY, "b": Nimber(0), "c": LOONY}
    assert [move.wins for move in chain.moves()] == [False, True, False]
    assert chain.scores() == {"a": -2, "b": -2, "c": -2}
    assert sum(cut.captures for cut in chain.line() if cut.player == 2) == 2
    assert [chain.winner(lead=lead) for lead in (-1, 2, 3)] == ["loss", "tie", "win"]
    assert "mex(" in chain.explain()
    assert Field("G + chain(1)").value() == Formula("G + *1")
    undetermined = [Field(f"{{ G.p -({n})- ground }}").value() for n in (0, 1)]
    assert undetermined[0].text is None and undetermined[0] != undetermined[1]
    assert Field("*3").cut(Field("*3").best()).value() == 0
    assert sum([chain, chain, Field("*2")]).value() == Nimber(2)


def test_what_a_field_is_made_of():
    field = Field("{ a -[X]- o - ground, a - a }")
    assert field.coins == ["a", "o'1"] and field.strings == ["X", "s2", "s3"]
    assert field.ends["s2"] == ("o'1", None) and field.degrees == {"a": 2, "o'1": 2}
    after = Field.board(1, 1).cut("a1b1", "a2b2", "a1a2", "b1b2")
    assert (after.taken, after.strings) == ((0, 1), [])


def test_fields_are_hashed_by_how_they_are_written():
    assert len({Field("board(2, 2)"), Field.board(2, 2), Field("chain(2)"), Field("chain(2)")}) == 2
    assert Field.board(1, 2) != Field.board(2, 1) and Field.board(1, 2).is_isomorphic(
        Field.board(2, 1)
    )


def test_a_pickle_keeps_the_game():
    for field in [
        Field.board(2, 2).cut("a1b1", "a1a2", "b1b2", "a2b2"),
        Field("wheel(4) + *2").cut("s1"),
        Field("{ G.p - H.q }"),
        Field("{}"),
    ]:
        again = pickle.loads(pickle.dumps(field))
        assert (again, again.mover, again.taken) == (field, field.mover, field.taken)
    game = Field.board(1, 2).cut("a1b1", "b1c1")
    assert len(pickle.loads(pickle.dumps(game)).review().moves) == 2

    nimstring.run("unknown K")
    assert copy.deepcopy(Field("K")) == Field("K")
    with pytest.raises(pickle.PicklingError):
        pickle.dumps(Field("K"))


def test_a_pickle_of_version_1_opens():
    stored = b"cnimstring.field\nField\n)\x81(K\x01Vuse chain(2)\\u000acut s2\ntb."
    assert pickle.loads(stored).score() == 2


def test_files_and_texts(tmp_path):
    path = tmp_path / 'a "board".txt'
    path.write_text(Field.board(1, 2, "1010100").export("diagram"), encoding="utf-16")
    assert Field.load(path) == Field.board(1, 2, "1010100")
    assert Field.read("0\n6\n", "actions", size=(1, 2)).mover == 1
    with pytest.warns(nimstring.InputWarning, match="2 games") as caught:
        Field.read('[Size "2"]\n\n;b[haa]\n\n[Size "2"]\n\n;b[haa];r[hab]\n')
    assert caught[0].filename == __file__


def test_estimates_and_reviews():
    opening = Field.board(5, 5).estimate(positions=200)
    assert not opening.exact and opening.margin is None and 0 < opening.moves[0].win < 1
    assert opening.tie == 0 < Field.board(4, 4).estimate(positions=200).tie < 1
    small = Field.board(2, 2).estimate(seconds=20)
    assert (small.exact, small.result, small.win) == (True, "win", 1)

    review = Field.board(1, 2).cut("a1b1", "b1c1", "a2b2").review(seconds=20)
    first = review.blunders[0]
    assert (first.move, first.better, first.value, first.estimate) == (
        1,
        ("b1b2",),
        Nimber(1),
        None,
    )
    assert "a1b1" in str(review)


def test_opposite_arcs_are_two_strings():
    graph = nx.DiGraph([(0, 1), (1, 0), (1, 2)])
    graph.nodes[2]["ground"] = True
    with pytest.raises(nimstring.BadInput, match="arcs=True"):
        Field.from_networkx(graph)
    assert Field.from_networkx(graph, arcs=True).is_isomorphic(Field("{ a - b - a - ground }"))


@pytest.mark.parametrize("mark", [True, 1, 1.0, numpy.True_, numpy.int64(1), "True"])
def test_a_ground_is_marked_as_files_and_data_frames_do(mark):
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: mark, 1: float("nan"), 2: numpy.False_}, "ground")
    assert Field.from_networkx(graph).is_isomorphic(Field("{ ground - o - o }"))
    graph.nodes[1]["ground"] = "clay"
    with pytest.raises(nimstring.BadInput, match="neither true nor false"):
        Field.from_networkx(graph)


def test_a_field_comes_back_through_gml_and_graphml(tmp_path):
    field = Field("{ ground - a - b - a - a, b - ground }")
    graph = field.to_networkx(ground="floor")
    nx.write_gml(graph, tmp_path / "f.gml")
    nx.write_graphml(graph, tmp_path / "f.graphml")
    assert Field.from_networkx(nx.read_gml(tmp_path / "f.gml")).is_isomorphic(field)
    assert Field.load(tmp_path / "f.graphml").is_isomorphic(field)


def test_a_mover_is_unknown_until_it_is_given(tmp_path):
    diagram = "+-+-+\n|r| |\n+-+ +\n"
    field = pickle.loads(pickle.dumps(Field.read(diagram)))
    assert (field.mover, field.score()) == (None, 1)
    with pytest.raises(nimstring.BadInput, match="who is to move"):
        field.winner()

    (tmp_path / "p.txt").write_text(diagram)
    assert Field.read(diagram, mover="Red").winner() == "win"
    assert Field.load(tmp_path / "p.txt", mover=2).winner() == "tie"


def test_a_certificate_replaces_another_only_when_told_to(tmp_path):
    path = tmp_path / "c.cert"
    Field("chain(2)").certify("value", path)
    Field("chain(2)").certify("value", path)
    with pytest.raises(nimstring.BadInput, match="not replaced"):
        Field("chain(1)").certify("value", path)
    Field("chain(1)").certify("value", path, replace=True)
