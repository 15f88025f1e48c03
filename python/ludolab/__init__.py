"""A fast Ludo simulator and strategy laboratory.

>>> import ludolab
>>> result = ludolab.run(["chaser", "random"], games=50_000, seed=1)
>>> result.players[0].ci_low > 0.5
True

`ludolab.gymnasium`, `ludolab.pettingzoo`, `ludolab.sb3` and `ludolab.dask` need the extras of the same names.
"""

from . import _native, results
from ._asking import advise, chances, choose, features
from ._dice import dice
from ._game import Game
from ._native import Batch, Decision, InputError, LudoError, Move, Strategy
from ._real_games import bot, check_bot, play, review
from ._replay import Replay, replay
from ._strategies import StrategyLike, batched, strategy
from ._studies import compare, grade, luck, run, solve, sweep, tournament, train, tune, weaken
from ._task import resume
from ._warnings import CaveatWarning, RoundingWarning, RulesWarning, SavingWarning

__version__ = _native.VERSION

FEATURES: tuple[str, ...] = tuple(_native.FEATURES)
"""The names of the features of a move."""

__all__ = [
    "FEATURES",
    "Batch",
    "CaveatWarning",
    "Decision",
    "Game",
    "InputError",
    "LudoError",
    "Move",
    "Replay",
    "RoundingWarning",
    "RulesWarning",
    "SavingWarning",
    "Strategy",
    "StrategyLike",
    "advise",
    "batched",
    "bot",
    "chances",
    "check_bot",
    "choose",
    "compare",
    "dice",
    "features",
    "grade",
    "luck",
    "play",
    "replay",
    "results",
    "resume",
    "review",
    "run",
    "solve",
    "strategy",
    "sweep",
    "tournament",
    "train",
    "tune",
    "weaken",
]
