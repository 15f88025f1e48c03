"""The results that make a strategy. `ludolab.results` has them with the rest."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from ._native import InputError, Strategy
from ._result import Duel, Estimate, Result, WinRate, _Played


@dataclass(frozen=True)
class FeatureWorth:
    """The win rate that is lost when one weight is set to 0."""

    feature: str
    weight: float
    worth: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True)
class Change:
    """The win rates of a start and of what was made from it, on the same fresh dice."""

    before: Estimate
    after: Estimate
    gain: Estimate
    start_kept: bool
    """Whether the start is the result."""


class _Maker(Result):
    @property
    def strategy(self) -> Strategy:
        """The strategy that was made, to play or to save."""
        if self._made is None:
            raise InputError(
                "only a tuning of weights, or a solution of `best` against `best`, makes a strategy"
            )
        return self._made


@dataclass(frozen=True)
class Tuning(_Played, _Maker):
    """What `tune` found, measured on dice that the search never saw."""

    _rows = "features"

    players: int
    generations: int
    weights: dict[str, float]
    win_rate: float
    ci_low: float
    ci_high: float
    tuned_against: list[Duel]
    not_tuned_against: list[Duel]
    features: list[FeatureWorth]
    params: dict[str, float] = dataclasses.field(default_factory=dict)
    command: str | None = None
    """For a bot, its command with those params."""
    change: Change | None = None


@dataclass(frozen=True)
class RuleWorth:
    """The win rate that is lost when one rule is left out."""

    sentence: str
    formula: str
    worth: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True)
class PlainTuning(_Played, _Maker):
    """What `tune(plain=N)` found. `advice` has the sentences in order, and `strategy` follows them."""

    _rows = "worths"

    players: int
    advice: list[str]
    win_rate: float
    ci_low: float
    ci_high: float
    tuned_against: list[Duel]
    worths: list[RuleWorth]


@dataclass(frozen=True)
class Mistakes:
    """How a strategy goes wrong on purpose."""

    random: float
    """The share of its choices on which it plays any move."""
    worst: float
    """The share on which it plays the worst."""
    size: float | None = None
    """On the rest, a move that costs `c` points is `exp(-c / size)` times as likely as its own."""


@dataclass(frozen=True)
class Weakened(WinRate, _Maker):
    """What `weaken` made, measured on fresh dice. Its `strategy` plays."""

    target: float
    mistakes: Mistakes
    original: str
    """The JSON's `strategy`: the name of the one at full strength."""
    against: str
    players: int
    rules: str
    seed: int
    seed_text: str
    caveats: list[str]
    unfinished: int | None = None
    notes: Sequence[str] = ()

    _renamed = {"strategy": "original"}


@dataclass(frozen=True)
class TableResult(Duel):
    """A network's wins at one size of table."""

    players: int = dataclasses.field(kw_only=True)


@dataclass(frozen=True)
class Training(_Maker):
    """What `train` made. Its `strategy` is the network."""

    _rows = "results"

    rules: str
    seed: int
    seed_text: str
    games: int
    results: list[TableResult]
    change: Change | None = None
    caveats: Sequence[str] = ()
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Solution(_Maker):
    """What `solve` found. Both chances are those of `first`."""

    first_player_wins: float
    first_player_wins_throwing_second: float
    first: str
    second: str
    residual: float
    positions: int
    sweeps: float
    rules: str
    error: float | None = None
    notes: Sequence[str] = ()
