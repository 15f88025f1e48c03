"""Games of a run, played again."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._options import Count, TableOptions, count, machine_from, seats_from, setup_from
from ._strategies import StrategyLike, load_table
from ._warnings import CaveatWarning, warn

if TYPE_CHECKING:
    import pandas


class Replay:
    """What `replay` gives. It keeps no games: each method plays them again, and `str` tells them in words."""

    def __init__(
        self, native: _native.Replay, seated: Sequence[_native.Strategy], options: TableOptions
    ) -> None:
        self._native = native
        self._seated = seated
        self._options = options

    def _tell(self, as_json: bool) -> str:
        with machine_from(self._options, self._seated) as machine:
            return self._native.tell(machine, as_json)

    def __str__(self) -> str:
        return self._tell(as_json=False)

    def throws(self) -> list[dict[str, Any]]:
        """Every throw, as `ludo replay --json` prints it."""
        return [json.loads(line) for line in self._tell(as_json=True).splitlines()]

    def moves(self) -> dict[str, NDArray[Any]]:
        """An array for each column of the data set, which has a row for each legal move of each choice."""
        with machine_from(self._options, self._seated) as machine:
            columns, caveats = self._native.moves(machine)
        _warn_of(caveats)
        columns["strategy"] = np.array(columns["strategy"], object)[columns["player"]]
        columns["rules"] = np.full(len(columns["game"]), columns["rules"], object)
        for name in ("position", "start"):
            columns[name] = np.array(columns[name], object)
        return columns

    def to_pandas(self) -> "pandas.DataFrame":
        """The data set."""
        import pandas

        return pandas.DataFrame(self.moves())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Streams the data set to a .csv. Any other name gets one game as a page."""
        with machine_from(self._options, self._seated) as machine:
            _warn_of(self._native.save(machine, path))


def _warn_of(caveats: Iterable[str]) -> None:
    for caveat in caveats:
        warn(caveat, CaveatWarning)


def replay(
    strategies: Iterable[StrategyLike] | None = None,
    games: Count | None = None,
    *,
    game: int | None = None,
    **options: Unpack[TableOptions],
) -> Replay:
    """The first `games` of the run with these arguments, or else its one `game`, by default the first."""
    if options.get("seed") is None:
        raise _native.InputError("a replay needs the run's seed; give `seed`, as its result has it")
    seated = load_table(strategies)
    which = [None if number is None else count(number) for number in (game, games)]
    native = _native.Replay(setup_from(options, TableOptions), seated, seats_from(options), *which)
    return Replay(native, seated, options)
