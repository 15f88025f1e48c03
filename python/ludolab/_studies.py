"""The program's commands as functions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, Unpack

from . import _native, results
from ._options import (
    Count,
    MachineOptions,
    Options,
    SolveOptions,
    count,
    machine_from,
    setup_from,
    table_size,
)
from ._strategies import StrategyLike, load_all, strategy

DEFAULT_TABLE = ("random", "chaser", "six-enters-first", "avoid-danger-zone")

_Result = TypeVar("_Result", bound=results.Result)


def _finish(
    kind: type[_Result], job: _native.Job, seated: Sequence[_native.Strategy], options: MachineOptions
) -> _Result:
    with machine_from(options, seated) as machine:
        job.play(machine)
    return kind._from_forms(*job.forms())


def run(
    strategies: Iterable[StrategyLike] = DEFAULT_TABLE, games: Count = 1_000_000, **options: Unpack[Options]
) -> results.Run:
    """Plays 2 to 4 strategies at one table, as `ludo run` does.

    Every function here takes `rules`, `settings`, `seed`, `seating`, `first`, `places`, `max_throws`,
    `threads`, `engine` and `progress`. It releases the GIL, and stops on Ctrl-C.
    """
    seated = load_all(strategies)
    return _finish(results.Run, _native.Job.run(setup_from(options), seated, count(games)), seated, options)


def compare(
    a: StrategyLike,
    b: StrategyLike,
    *,
    against: StrategyLike = "random",
    players: int = 4,
    margin: float = 0.1,
    games: Count = 50_000_000,
    no_worse: bool = False,
    **options: Unpack[Options],
) -> results.Comparison:
    """Finds out whether `a` does better than `b`, and stops as soon as that is known.

    A difference under `margin` percentage points counts as equal. `games` is the most for each.
    With `no_worse` it asks only whether `a` falls short by more than `margin`.
    """
    seated = load_all([a, b, against])
    job = _native.Job.compare(
        setup_from(options), seated, table_size(players), margin, count(games), no_worse
    )
    return _finish(results.Comparison, job, seated, options)


def tournament(
    strategies: Iterable[StrategyLike] = (),
    *,
    players: int = 4,
    games: Count = 96_000,
    **options: Unpack[Options],
) -> results.Tournament:
    """Rates a pool, by default nine of the built-ins, with `games` at each table."""
    pool = load_all(strategies)
    job = _native.Job.tournament(setup_from(options), pool, table_size(players), count(games))
    return _finish(results.Tournament, job, pool, options)


def tune(
    start: StrategyLike = "random",
    *,
    against: StrategyLike | list[StrategyLike] | tuple[StrategyLike, ...] = "random",
    fix: str | Iterable[str] = (),
    only: str | Iterable[str] = (),
    with_: str | Iterable[str] = (),
    params: Mapping[str, tuple[float, float]] | None = None,
    discover: bool = False,
    players: int = 4,
    games: Count | None = None,
    **options: Unpack[Options],
) -> results.Tuning:
    """Searches for the weights that win most often against an opponent, or a list of them.

    The features in `fix` keep the weights that they have in `start`. The result's `strategy` plays.
    `only`, `with_` and `discover` are the program's flags. `params` gives the two ends for each param of
    `start`, or each {NAME} in its command; it takes whole numbers if both ends are `int`s.
    """
    pool = load_all(against if isinstance(against, list | tuple) else [against])
    keys = [[each] if isinstance(each, str) else list(each) for each in (fix, only, with_)]
    ranges = [f"{name}={low}..{high}" for name, (low, high) in (params or {}).items()]
    budget = None if games is None else count(games)
    job = _native.Job.tune(
        setup_from(options), pool, strategy(start), [*keys, ranges], discover, table_size(players), budget
    )
    return _finish(results.Tuning, job, pool, options)


def luck(
    *,
    against: StrategyLike = "textbook",
    strongest: StrategyLike | None = None,
    players: int = 4,
    games: Count | None = None,
    **options: Unpack[Options],
) -> results.Luck:
    """Measures how much of the game is luck, with `against` as the field."""
    field = strategy(against)
    job = _native.Job.luck(
        _native.Machine(options.get("threads"), "auto", None),
        setup_from(options),
        field,
        None if strongest is None else strategy(strongest),
        table_size(players),
        None if games is None else count(games),
    )
    return _finish(results.Luck, job, [field], options)


def solve(
    first: StrategyLike = "best",
    second: StrategyLike = "best",
    *,
    residual: float = 1e-7,
    **options: Unpack[SolveOptions],
) -> results.Solution:
    """Solves a two-player game exactly. "best" is the best reply to the other player.

    When both are "best", the result's `strategy` is the perfect table.
    """
    plays = [None if play == "best" else strategy(play) for play in (first, second)]
    job = _native.Job.solve(setup_from(options, SolveOptions), plays, residual)
    return _finish(results.Solution, job, [], options)
