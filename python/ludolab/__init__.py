"""A fast Ludo simulator and strategy laboratory.

>>> import ludolab
>>> result = ludolab.run(["chaser", "random"], games=50_000, seed=1)
>>> result.players[0].ci_low > 0.5
True

`ludolab.gymnasium`, `ludolab.pettingzoo` and `ludolab.dask` need the extras of the same names.
"""

from . import _native, results
from ._game import Game
from ._native import Batch, Decision, InputError, LudoError, Move, Strategy
from ._strategies import StrategyLike, batched, strategy
from ._studies import compare, luck, run, solve, tournament, tune
from ._warnings import RoundingWarning, RulesWarning

__version__ = _native.VERSION

FEATURES: tuple[str, ...] = tuple(_native.FEATURES)
"""The names of the features of a move."""

__all__ = [
    "FEATURES",
    "Batch",
    "Decision",
    "Game",
    "InputError",
    "LudoError",
    "Move",
    "RoundingWarning",
    "RulesWarning",
    "Strategy",
    "StrategyLike",
    "batched",
    "compare",
    "luck",
    "results",
    "run",
    "solve",
    "strategy",
    "tournament",
    "tune",
]
