"""A bot for OpenSpiel's dots_and_boxes. Run this to see it play a random opponent."""

import pyspiel

import nimstring


class NimstringBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, rows: int, cols: int, seconds: float = 0.5) -> None:
        pyspiel.Bot.__init__(self)
        self.board = nimstring.Field.board(rows, cols)
        self.seconds = seconds

    def step(self, state: pyspiel.State) -> int:
        lines = self.board.strings  # In the order of OpenSpiel's actions.
        position = self.board.cut(*(lines[action] for action in state.history()))
        return lines.index(position.hint(seconds=self.seconds))

    def restart_at(self, state: pyspiel.State) -> None:
        """It keeps nothing of a game from move to move."""


if __name__ == "__main__":
    game = pyspiel.load_game("dots_and_boxes", {"num_rows": 3, "num_cols": 3})
    bots = [pyspiel.make_uniform_random_bot(0, 1), NimstringBot(3, 3)]
    print(pyspiel.evaluate_bots(game.new_initial_state(), bots, 1))
