"""The program's commands as functions."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias, TypeVar, Unpack

import numpy as np

from . import _native, results
from ._options import (
    Count,
    MachineOptions,
    Options,
    SolveOptions,
    TableOptions,
    TrainOptions,
    as_typed,
    count,
    seats_from,
    settings_from,
    setup_from,
    table_size,
    wishes_from,
)
from ._sitting import Out, finish
from ._strategies import StrategyLike, load_all, load_table, strategy
from ._warnings import RulesWarning, warn

Vary: TypeAlias = Mapping[str, str | Iterable[object]]
"""For each key, its values: a list, a range, an array, or text as the program takes it, such as "0..10:2"."""

# Enough to be refused, if they never end.
_MAX_VALUES = 100_000

_Result = TypeVar("_Result", bound=results.Result)


def _finish(
    kind: type[_Result],
    job: _native.Job,
    seated: Sequence[_native.Strategy],
    out: Out,
    options: MachineOptions,
    per_game: bool | str | os.PathLike[str] = False,
) -> _Result:
    rows_file = None if isinstance(per_game, bool) else per_game or None
    return finish(kind, _native.Sitting(job, out, rows_file), seated, options, per_game is True)


def judge_of_luck(subtract_luck: bool, judge: StrategyLike | None) -> _native.Strategy | None:
    if judge is not None and not subtract_luck:
        raise _native.InputError("`judge` is for subtracting luck; add subtract_luck=True, or drop it")
    return strategy("builtin:champion" if judge is None else judge) if subtract_luck else None


def run(
    strategies: Iterable[StrategyLike] | None = None,
    games: Count = 1_000_000,
    *,
    per_game: bool | str | os.PathLike[str] = False,
    subtract_luck: bool = False,
    judge: StrategyLike | None = None,
    out: Out = None,
    **options: Unpack[TableOptions],
) -> results.Run:
    """Plays 2 to 4 strategies at one table, as `ludo run` does. It also takes `players` and `position`.

    With `per_game=True` the result's `per_game` has a row for each game; a path has them written there.
    `subtract_luck` takes the dice out of the win rates, as `judge` sees them; by default that is "champion".

    Every function here takes `rules`, `settings`, `seed`, `seating`, `first`, `places`, `max_throws`,
    `threads`, `engine`, `instruction_set` and `progress`.
    It releases the GIL, and stops on Ctrl-C: the work so far is then
    kept in a file, which `resume` finishes. With `out` it writes its files as the program does, saving every
    second, and the same call goes on from them.
    """
    seated = load_table(strategies)
    setup = setup_from(options, TableOptions, out)
    job = _native.Job.run(
        setup, seated, seats_from(options), count(games), judge_of_luck(subtract_luck, judge)
    )
    return _finish(results.Run, job, seated, out, options, per_game)


def _value(value: object) -> str:
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    # What `arange` and `linspace` give is often a little off.
    return f"{value:.10g}" if isinstance(value, float | np.floating) and value % 1 else as_typed(value)


def sweep_arguments(
    seated: Sequence[_native.Strategy], vary: Vary, games: Count, out: Out, options: Mapping[str, Any]
) -> tuple[_native.Setup, Sequence[_native.Strategy], dict[str, object], int]:
    if not isinstance(vary, Mapping) or not all(isinstance(values, Iterable) for values in vary.values()):
        raise _native.InputError(
            f"`vary` must give each key its values, as in {{'pieces': [2, 4]}}, not {vary!r}"
        )
    if "rules" in vary and "rules" in options:
        raise _native.InputError("the rules are varied, so `rules` would be ignored; drop it")
    seating, first = wishes_from(options)
    asked = {
        "vary": [
            (key, values if isinstance(values, str) else list(map(_value, islice(values, _MAX_VALUES))))
            for key, values in vary.items()
        ],
        "settings": settings_from(options),
        "players": seats_from(options),
        "position": options.get("position"),
        "seating": seating,
        "first": first,
    }
    return setup_from(options, TableOptions, out, settings=None, position=None), seated, asked, count(games)


def sweep(
    strategies: Iterable[StrategyLike],
    vary: Vary,
    games: Count = 100_000,
    *,
    out: Out = None,
    **options: Unpack[TableOptions],
) -> results.Sweep:
    """Plays a run of `games` for each cell of a grid, in which the last key of `vary` changes fastest.

    A key is a rule, "rules", "players", or a weight or param of the first strategy.
    """
    seated = load_all(strategies)
    job = _native.Job.sweep(*sweep_arguments(seated, vary, games, out, options))
    for note in job.notes:
        warn(note, RulesWarning)
    return _finish(results.Sweep, job, seated, out, options)


def compare(
    a: StrategyLike,
    b: StrategyLike,
    *,
    against: StrategyLike = "builtin:random",
    players: int = 4,
    margin: float = 0.1,
    games: Count = 50_000_000,
    no_worse: bool = False,
    subtract_luck: bool = False,
    judge: StrategyLike | None = None,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Comparison:
    """Finds out whether `a` does better than `b`, and stops as soon as that is known.

    A difference under `margin` percentage points counts as equal. `games` is the most for each.
    With `no_worse` it asks only whether `a` falls short by more than `margin`.
    `subtract_luck` and `judge` are as for `run`.
    """
    seated = load_all([a, b, against])
    job = _native.Job.compare(
        setup_from(options, out=out),
        seated,
        table_size(players),
        margin,
        count(games),
        no_worse,
        judge_of_luck(subtract_luck, judge),
    )
    return _finish(results.Comparison, job, seated, out, options)


def tournament(
    strategies: Iterable[StrategyLike] = (),
    *,
    players: int = 4,
    games: Count = 96_000,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Tournament:
    """Rates a pool, by default nine of the built-ins, with `games` at each table."""
    pool = load_all(strategies)
    job = _native.Job.tournament(setup_from(options, out=out), pool, table_size(players), count(games))
    return _finish(results.Tournament, job, pool, out, options)


def tune(
    start: StrategyLike = "builtin:random",
    *,
    against: StrategyLike | list[StrategyLike] | tuple[StrategyLike, ...] = "builtin:random",
    fix: str | Iterable[str] = (),
    only: str | Iterable[str] = (),
    with_: str | Iterable[str] = (),
    params: Mapping[str, tuple[float, float]] | None = None,
    discover: bool = False,
    judge: StrategyLike | None = None,
    players: int = 4,
    games: Count | None = None,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Tuning:
    """Searches for the weights that win most often against an opponent, or a list of them.

    The features in `fix` keep the weights that they have in `start`. The result's `strategy` plays.
    `only`, `with_`, `discover` and `judge` are the program's flags. `params` gives the two ends for each
    param of `start`, or each {NAME} in its command; it takes whole numbers if both ends are `int`s.
    """
    pool = load_all(against if isinstance(against, list | tuple) else [against])
    keys = [[each] if isinstance(each, str) else list(each) for each in (fix, only, with_)]
    ranges = [f"{name}={low}..{high}" for name, (low, high) in (params or {}).items()]
    budget = None if games is None else count(games)
    discovery = (discover, None if judge is None else strategy(judge))
    job = _native.Job.tune(
        setup_from(options, out=out),
        pool,
        strategy(start),
        [*keys, ranges],
        discovery,
        table_size(players),
        budget,
    )
    return _finish(results.Tuning, job, pool, out, options)


def luck(
    *,
    against: StrategyLike | None = None,
    strongest: StrategyLike | None = None,
    players: int = 4,
    games: Count | None = None,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Luck:
    """Measures how much of the game is luck, with `against` as the field.

    That is `textbook` by default, or in Pachisi and Sorry! `capture-then-lead`.
    """
    setup = setup_from(options, out=out)
    field = setup.usual_field() if against is None else strategy(against)
    job = _native.Job.luck(
        _native.Machine(options.get("threads"), "auto", None),
        setup,
        field,
        None if strongest is None else strategy(strongest),
        table_size(players),
        None if games is None else count(games),
    )
    return _finish(results.Luck, job, [field], out, options)


def solve(
    first: StrategyLike = "builtin:best",
    second: StrategyLike = "builtin:best",
    *,
    residual: float = 1e-7,
    out: Out = None,
    **options: Unpack[SolveOptions],
) -> results.Solution:
    """Solves a two-player game exactly. "best" is the best reply to the other player.

    When both are "best", the result's `strategy` is the perfect table.
    """
    plays = [None if play in ("best", "builtin:best") else strategy(play) for play in (first, second)]
    job = _native.Job.solve(setup_from(options, SolveOptions, out), plays, residual)
    return _finish(results.Solution, job, [], out, options)


def grade(
    graded: StrategyLike,
    *,
    judge: StrategyLike | None = None,
    players: int = 2,
    games: Count = 24_000,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Grade:
    """Measures what a strategy gives away against `judge`. Without one, the game is solved first."""
    loaded = strategy(graded)
    job = _native.Job.grade(
        setup_from(options, out=out),
        loaded,
        None if judge is None else strategy(judge),
        table_size(players),
        count(games),
    )
    return _finish(results.Grade, job, [loaded], out, options)


def weaken(
    strong: StrategyLike,
    target: float,
    *,
    against: StrategyLike = "builtin:random",
    players: int = 4,
    games: Count = 48_000,
    out: Out = None,
    **options: Unpack[Options],
) -> results.Weakened:
    """Adds mistakes to a strategy until it wins the share `target` of its games, such as 0.4."""
    if not 0 <= target <= 1:
        raise _native.InputError(f"`target` is a share from 0 to 1, such as 0.4, not {target!r}")
    seated = load_all([strong, against])
    job = _native.Job.weaken(setup_from(options, out=out), seated, table_size(players), target, count(games))
    return _finish(results.Weakened, job, seated, out, options)


def train(
    *,
    players: int | Iterable[int] = (),
    games: Count = 20_000,
    any_rules: bool = False,
    edition: int = 2,
    out: Out = None,
    **options: Unpack[TrainOptions],
) -> results.Training:
    """Teaches a network by self-play, with `games` at each size of table, which by default is every size.

    The result's `strategy` plays. With `any_rules` it learns under random mixes of rules, and plays any.
    `edition=1` makes the kind of network that `champion-1` has.
    """
    sizes = list(map(table_size, players if isinstance(players, Iterable) else [players]))
    job = _native.Job.train(setup_from(options, TrainOptions, out), sizes, count(games), edition, any_rules)
    return _finish(results.Training, job, [], out, options)
