"""The results. Rates are fractions from 0 to 1, and intervals are 95%.

The fields are those of the program's JSON, so these classes are its reference too.
"""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import NDArray

from ._judgements import Advice as Advice
from ._judgements import Audit as Audit
from ._judgements import BotCheck as BotCheck
from ._judgements import Exam as Exam
from ._judgements import Grade as Grade
from ._judgements import Outlook as Outlook
from ._makers import Change as Change
from ._makers import FeatureWorth as FeatureWorth
from ._makers import Mistakes as Mistakes
from ._makers import PlainTuning as PlainTuning
from ._makers import RuleWorth as RuleWorth
from ._makers import Solution as Solution
from ._makers import TableResult as TableResult
from ._makers import Training as Training
from ._makers import Tuning as Tuning
from ._makers import Weakened as Weakened
from ._native import InputError
from ._people import League as League
from ._people import Review as Review
from ._result import Duel as Duel
from ._result import Estimate as Estimate
from ._result import Result as Result
from ._result import WinRate as WinRate
from ._result import _Played, read_sheet

if TYPE_CHECKING:
    import pandas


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
    opponents: str = ""
    seat: int | None = None
    """None unless the seating was fixed."""
    side: int | None = None
    """With teams, 0 or 1."""
    partner: str | None = None
    """The strategy opposite, if four make up two teams."""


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
class LuckSubtracted:
    """How the luck of the dice was taken out of the win rates."""

    judge: str
    game_worth: float | None
    """How many plain games would be as precise as each of these."""


@dataclass(frozen=True)
class Deciles:
    """The values that a tenth, a half and nine tenths of the games do not exceed."""

    p10: int
    median: int
    p90: int


@dataclass(frozen=True)
class Balance:
    """How a game feels to play. Each `_ci` is the interval of the figure before it."""

    comeback: float
    comeback_ci: list[float]
    lead_changes: float
    lead_changes_ci: list[float]
    throws: Deciles
    longest_wait: Deciles
    choices: float
    choices_ci: list[float]


@dataclass(frozen=True)
class _Table(_Played):
    unfinished: int
    fair_share: float
    players: list[Player]
    first_thrower_win_rate: float
    first_thrower_edge: Estimate
    by_throwing_order: list[WinRate]
    mean_throws: float
    throws: Throws
    mean_captures: float
    seating: Literal["mixed", "fixed"] | None = dataclasses.field(default=None, kw_only=True)
    first: str | None = dataclasses.field(default=None, kw_only=True)
    """Who threw first: "random", or a seat."""
    position: str | None = dataclasses.field(default=None, kw_only=True)
    ahead: str | None = dataclasses.field(default=None, kw_only=True)
    """The strategy that wins more than each of the others, if that is beyond chance."""
    balance: Balance | None = dataclasses.field(default=None, kw_only=True)


@dataclass(frozen=True)
class Run(_Table):
    """What `run` found. `players` is in the order given."""

    _rows = "players"

    luck_subtracted: LuckSubtracted | None = dataclasses.field(default=None, kw_only=True)

    @property
    def per_game(self) -> dict[str, NDArray[Any]]:
        """The columns of --per-game. Where nothing was decided, a number is -1 and a name is empty."""
        if "_per_game" not in vars(self):
            raise InputError("no rows were kept; run it with per_game=True")
        return dict(vars(self)["_per_game"])

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each player, with all that is needed to tell it from those of other runs."""
        shared = ("games", "unfinished", "fair_share", "rules", "seed", "seating", "first", "position")
        size = len(self.players)
        frame = super().to_pandas().assign(player=range(size), players=size)
        return frame.assign(**{name: getattr(self, name) for name in shared})


@dataclass(frozen=True)
class Cell(_Table):
    """One cell of a sweep, with the fields of a `Run`."""

    values: dict[str, Any]
    rating: Estimate | None = None
    """The first strategy's Elo points above its opponents."""


@dataclass(frozen=True)
class BestCell:
    """The index of the cell that did best, and those of the cells that could be better."""

    cell: int
    not_told_apart_from: list[int]


@dataclass(frozen=True)
class Sweep(Result):
    """What `sweep` found. `cells` is in order, with the last key changing fastest."""

    strategy: str
    keys: list[str]
    seed: int
    seed_text: str
    games: int
    games_per_cell: int
    complete: bool
    caveats: list[str]
    best: BestCell | None
    cells: list[Cell]
    ranked_by: Literal["win_rate", "rating"] = "win_rate"
    notes: Sequence[str] = ()

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows of its CSV: one for each cell and player."""
        return read_sheet(self._files()[0])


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
    luck_subtracted: LuckSubtracted | None = None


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
    unrated: Sequence[str] = ()
    """Those that no finished games link to `random` yet."""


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
    judge_error: Estimate | None = None
    edge: Estimate | None = None
    """The win rate less the fair share, which is `dice + decisions + judge_error`."""


@dataclass(frozen=True)
class Reigns:
    """One player's runs of wins."""

    strategy: str
    reigns: int
    mean: Estimate
    longest: int


@dataclass(frozen=True)
class FieldShare:
    """The strongest player against one field."""

    field: str
    skill_share: float
    ci_low: float
    ci_high: float
    win_rate: Estimate
    games_to_lead: int | None


@dataclass(frozen=True)
class Luck(_Played):
    """What `luck` found. A field that ends in `_ci` is the interval of the one before it.

    `minor_share` and the figures of `split` are None if the strongest player does not judge positions.
    """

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
    by_field: list[FieldShare] = dataclasses.field(default_factory=list)
    """The easiest first."""
    elo_range: float | None = None
    """The strongest player's rating above `random`."""
    elo_range_ci: list[float] | None = None
