"""One game, throw by throw."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias, Unpack

from . import _native
from ._options import GameOptions, count, draw_seed, setup_from, table_size

Throw: TypeAlias = int | str | Sequence[int]
"""A face or a card. Two dice are as in (6, 4), "6-4" or 64."""


def _typed(die: Throw) -> str:
    if isinstance(die, str) or not isinstance(die, Iterable):
        return str(die)
    return "-".join(map(str, die)) or "hand"


class Game:
    """A game whose die has been cast for the mover. It can be copied and pickled.

    >>> game = Game(players=2, seed=1)
    >>> while not game.over:
    ...     game.step(max(game.legal, default=None))
    >>> game.winner in (0, 1)
    True

    It has the dice of game number `game` in a run with the same seed and rules. It can begin from a
    `position` in notation, and with `die` as the first throw or card. There are 4 players unless you say.
    """

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        game: int = 0,
        position: str | None = None,
        die: Throw | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        setup = setup_from(options, GameOptions, seed=seed)
        throw = None if die is None else setup.parse_throw(_typed(die))
        size = None if players is None else table_size(players)
        self._begin(setup, size, count(game), position, throw)

    def _begin(self, setup: _native.Setup, *start: Any) -> None:
        self._setup, self._start = setup, start
        self._state = _native.Game(setup, *start)
        self._history: list[int | tuple[int, int] | None] = []

    def step(self, move: _native.Move | int | Sequence[int] | None = None) -> None:
        """Plays one of `moves` or of `legal`. Without a choice, give nothing.

        The next throw is then cast, unless some of a hand is left to play.
        """
        self._history.append(self._state.step(move))

    def copy(self) -> "Game":
        """An independent game that will have the same throws."""
        twin = Game.__new__(Game)
        vars(twin).update(vars(self), _state=self._state.copy(), _history=self._history.copy())
        return twin

    def fork(self, seed: int | None = None) -> "Game":
        """The same position and throw with fresh dice, so that a search cannot see the future."""
        twin = Game.__new__(Game)
        setup = self._setup.with_seed(draw_seed() if seed is None else count(seed))
        twin._begin(setup, None, 0, self.position, self.die)
        return twin

    @property
    def seed(self) -> int:
        """The seed that was given or drawn."""
        return self._setup.seed

    @property
    def seat(self) -> int:
        """The mover."""
        return self._state.seat()

    @property
    def owner(self) -> int:
        """The seat whose pieces move: the mover, or the partner of one whose own are all finished."""
        return self._state.owner()

    @property
    def die(self) -> int:
        """The throw, or the card with 0 for Sorry!. Two dice are as in 64; later in a hand it is 0."""
        return self._state.die()

    @property
    def dice(self) -> list[int]:
        """What was just thrown, die by die and the higher first. It is empty for a later move of a hand."""
        return self._state.dice()

    @property
    def hand(self) -> list[int]:
        """The values that are to be played, smallest first. It is empty in a game without a hand."""
        return self._state.hand()

    @property
    def captures(self) -> list[int] | None:
        """By seat, where the rules remember them."""
        return self._state.captures()

    @property
    def legal(self) -> list[Any]:
        """Where the pieces that can move are; -1 is the yard.

        With a hand each is `(start, value)`, and in Pachisi and Sorry! the index of a choice.
        """
        return self._state.legal()

    @property
    def moves(self) -> list[_native.Move]:
        """The same moves, with their features."""
        return self._state.moves()

    @property
    def pieces(self) -> list[list[int]]:
        """By seat, each counted from its owner's start."""
        return self._state.pieces()

    @property
    def position(self) -> str:
        """The position, in notation."""
        return self._state.position()

    @property
    def throws(self) -> int:
        """The throws played so far. A cast of two dice is one, however many moves it gives."""
        return self._state.throws()

    @property
    def over(self) -> bool:
        """Whether someone has won, or the limit on throws is reached."""
        return self._state.is_over()

    @property
    def winner(self) -> int | None:
        """The seat that has won; of partners, the lower."""
        return self._state.winner()

    @property
    def winners(self) -> list[int]:
        """The seats that have won, which with teams are two."""
        return self._state.winners()

    def __str__(self) -> str:
        return self._state.board()

    def __repr__(self) -> str:
        state = "over" if self.over else f"throw {self.die}" if self.dice else "in mid-hand"
        return f"<ludolab.Game {self.position}, {state}>"

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    # A pickle holds the beginning and the moves, so it stays valid when the engine's state changes.
    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "setup": self._setup, "start": self._start, "history": self._history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise _native.InputError("this game was pickled by a later release; upgrade ludolab")
        self._begin(state["setup"], *state["start"])
        for move in state["history"]:
            self.step(move)
