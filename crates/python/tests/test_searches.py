"""Long searches: the GIL, timeouts, Ctrl-C and the table."""

import _thread
import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import nimstring
from nimstring import Field

UNSOLVED = Field.board(6, 6)


@pytest.fixture(autouse=True)
def afresh():
    nimstring.configure(memory=64 << 20)


def test_a_timeout_says_what_is_known():
    with pytest.raises(TimeoutError, match="time ran out") as caught:
        UNSOLVED.score(timeout=0.2)
    again = pickle.loads(pickle.dumps(caught.value))
    assert again.known["low"] < again.known["high"] and str(again) == str(caught.value)
    for slow in [UNSOLVED.value, UNSOLVED.labels, UNSOLVED.scores, UNSOLVED.line]:
        with pytest.raises(nimstring.Timeout):
            slow(timeout=0.05)
    with pytest.raises(nimstring.Timeout):
        Field("chain(score(board(6, 6)))", timeout=0.05)
    assert Field.board(2, 2).score() == 2


@pytest.mark.parametrize(
    "slow",
    [
        UNSOLVED.value,
        lambda: UNSOLVED.estimate(seconds=1e6),
        lambda: nimstring.run("score board(6, 6)"),
    ],
)
def test_ctrl_c_from_a_thread_that_needs_the_gil_stops_a_search(slow):
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        slow()
    assert Field.board(2, 2).score() == 2


def test_the_table_is_kept_between_calls():
    assert nimstring.table_bytes() == 0
    Field.board(3, 3).score()
    grown = nimstring.table_bytes()
    Field("chain(1)").value()
    assert nimstring.table_bytes() == grown > 0


def test_threads_take_turns():
    fields = [Field(f"kayles({n})") for n in range(1, 30)] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Field.value, fields)) == [field.value() for field in fields]


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_fields_go_to_other_processes(method):
    Field.board(3, 3).value()
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(Field.score, [Field.board(2, 2), Field.board(3, 3)]) == [2, -3]
