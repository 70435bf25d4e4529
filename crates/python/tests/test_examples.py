"""The notebook, the bot, the magic, and each example in the manual and the docstrings."""

import doctest
import runpy
from pathlib import Path

import nbformat
import pyspiel
import pytest
from nbclient import NotebookClient

import nimstring

PACKAGE = Path(__file__).parents[1]


def executed(notebook, folder, **settings):
    return NotebookClient(
        notebook, timeout=300, resources={"metadata": {"path": folder}}, **settings
    ).execute()


def test_the_notebook_runs_and_shows_its_figures(tmp_path):
    notebook = executed(nbformat.read(PACKAGE / "examples/friendship.ipynb", 4), tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert (kinds.count("image/svg+xml"), kinds.count("image/png")) == (3, 1)
    assert "proved for every n from 3 on" in outputs[-1]["text"]


def test_a_cell_shows_an_error_as_the_prompt_does_and_changes_nothing(tmp_path):
    cells = [
        "%load_ext nimstring",
        "%%nimstring\nlet A = chain(1)",
        "%%nimstring\nlet A = chain(3); value A\nvalue chian(1)",
        "%%nimstring\nvalue A",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    _, _, failed, later = executed(notebook, tmp_path, allow_errors=True).cells
    assert failed.outputs[0]["text"] == "*0\n"
    assert failed.outputs[1]["traceback"][:2] == ["  × `chian` is not defined", "   ╭─[cell:2:7]"]
    assert later.outputs[0]["text"] == "*1\n"


@pytest.mark.parametrize(("rows", "cols", "seat"), [(2, 2, 0), (3, 3, 1), (2, 3, 1)])
def test_the_bot_wins_each_game_that_is_its_to_win(rows, cols, seat):
    bot = runpy.run_path(str(PACKAGE / "examples/openspiel_bot.py"))["NimstringBot"]
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": rows, "num_cols": cols})
    for seed in range(3):
        bots = [pyspiel.make_uniform_random_bot(player, seed) for player in range(2)]
        bots[seat] = bot(rows, cols, seconds=30)
        assert pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[seat] == 1


def test_the_manual_and_the_docstrings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nimstring.configure()
    pages = [PACKAGE / "../../docs/python.md", PACKAGE / "../../README.md"]
    for page in pages:
        text = page.read_text().replace("```\n", "\n")
        test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
        result = doctest.DocTestRunner().run(test)
        assert result.attempted > 0 and result.failed == 0
    for module in [nimstring, nimstring.values, nimstring.rules]:
        result = doctest.testmod(module)
        assert result.attempted > 0 and result.failed == 0
