"""The results. Rates are fractions from 0 to 1, and intervals are 95%.

Each field means what it does in the program's JSON, which the manual describes.
"""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ._native import InputError, Strategy
from ._result import Result as Result


@dataclass(frozen=True)
class Estimate:
    """A measured value and its interval."""

    value: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True)
class WinRate:
    """Wins in some games."""

    games: int
    wins: int
    win_rate: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True)
class Duel(WinRate):
    """One strategy's wins, alone against a table of another."""

    strategy: str
    against: str
    unfinished: int | None = None
    """None if there were none."""


@dataclass(frozen=True)
class Player:
    """One player's results in a run."""

    strategy: str
    wins: int
    win_rate: float
    ci_low: float
    ci_high: float
    mean_captures_made: float
    mean_captures_suffered: float
    by_throwing_order: list[WinRate]
    places: list[int] | None = None


@dataclass(frozen=True)
class NotableGame:
    """A game that is worth replaying."""

    game: int
    throws: int


@dataclass(frozen=True)
class Throws:
    """The distribution of game length."""

    sd: float
    p05: int
    p25: int
    median: int
    p75: int
    p95: int
    shortest: NotableGame
    longest: NotableGame


@dataclass(frozen=True)
class _Played(Result):
    rules: str
    seed: int
    games: int
    complete: bool
    seed_text: str = dataclasses.field(default="", kw_only=True)
    caveats: Sequence[str] = dataclasses.field(default=(), kw_only=True)
    """Whatever could change the conclusion. Read these first."""


@dataclass(frozen=True)
class Run(_Played):
    """What `run` found. `players` is in the order given."""

    _rows = "players"

    unfinished: int
    fair_share: float
    players: list[Player]
    first_thrower_win_rate: float
    first_thrower_edge: Estimate
    by_throwing_order: list[WinRate]
    mean_throws: float
    throws: Throws
    mean_captures: float


@dataclass(frozen=True)
class Comparison(_Played):
    """What `compare` found. `difference` is the win rate of `a` less that of `b`."""

    verdict: Literal["better", "worse", "equal", "no-worse", "inconclusive"]
    difference: float
    ci_low: float
    ci_high: float
    unfinished: int
    margin: float
    games_still_needed: int | None
    pairing_saved: float
    a: str
    b: str
    a_win_rate: float
    b_win_rate: float
    against: str
    players: int
    same_moves: bool = False


@dataclass(frozen=True)
class Rating:
    """A strength on the Elo scale, with random at 0."""

    strategy: str
    rating: float
    ci_low: float
    ci_high: float


@dataclass(frozen=True)
class Gap:
    """The difference between two strategies, and whether it is real."""

    a: str
    b: str
    difference: float
    p_value: float
    real: bool
    head_to_head: float
    head_to_head_real: bool


@dataclass(frozen=True)
class Tournament(_Played):
    """What `tournament` found. `ratings` has the best first."""

    _rows = "ratings"

    players: int
    tables: int
    unfinished: int
    ratings: list[Rating]
    matrix: list[Duel]
    differences: list[Gap]
    cycles: list[list[str]]


@dataclass(frozen=True)
class FeatureWorth:
    """The win rate that is lost when one weight is set to 0."""

    feature: str
    weight: float
    worth: float
    ci_low: float
    ci_high: float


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


@dataclass(frozen=True)
class Rung:
    """One step of the ladder from best play to worst."""

    strategy: str
    win_rate: Estimate
    exact: bool = False


@dataclass(frozen=True)
class Split:
    """Changes in the strongest player's chance of winning, per game."""

    games: int
    win_rate: Estimate
    luck_adjusted_win_rate: Estimate
    dice: Estimate
    decisions: Estimate
    dice_swings: Estimate
    decision_swings: Estimate


@dataclass(frozen=True)
class Reigns:
    """One player's runs of wins."""

    strategy: str
    reigns: int
    mean: Estimate
    longest: int


@dataclass(frozen=True)
class Luck(_Played):
    """What `luck` found. A field that ends in `_ci` is the interval of the one before it."""

    skill_share: float
    skill_share_ci: list[float]
    skill_share_against_random: float
    skill_share_against_random_ci: list[float]
    forced_share: float
    forced_share_ci: list[float]
    minor_share: float
    minor_share_ci: list[float]
    minor_choice: float
    unfinished: int
    strongest: str
    field: str
    players: int
    games_to_lead: int | None
    games_to_lead_ci: list[int | None]
    ladder: list[Rung]
    against_random: Estimate
    split: Split
    same_winner_one_changed: Estimate
    same_winner_all_changed: Estimate
    first_thrower_edge: Estimate
    crown_games: int
    reigns: list[Reigns]
    lottery_mean_reign: float
    lottery_longest_reign: list[int]
