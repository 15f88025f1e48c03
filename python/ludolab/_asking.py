"""Asking any strategy about one position."""

from typing import TypeAlias, Unpack, cast, overload

from . import _native, results
from ._game import Game, Throw
from ._options import Count, RulesOptions, count, machine_from, setup_from
from ._strategies import StrategyLike, strategy

Moment: TypeAlias = Game | _native.Decision | str
"""A game, a decision, or a position in notation. Only the last takes a `die`, `rules` and `settings`."""


def _moment(
    at: Moment, die: Throw | None, options: RulesOptions, seed: int | None = 0
) -> _native.Game | _native.Decision:
    if isinstance(at, str):
        game = Game(position=at, die=die, seed=seed, **options)
        if die is None and game.dice:
            raise _native.InputError("a position without a hand needs a throw to go with it; give `die`")
        return game._state
    if not isinstance(at, Game | _native.Decision):
        raise _native.InputError(f"give a Game, a Decision, or a position in notation, not {at!r}")
    if die is not None or options:
        raise _native.InputError("a game or a decision has its own throw and rules; give neither")
    return at._state if isinstance(at, Game) else at


def features(**options: Unpack[RulesOptions]) -> tuple[str, ...]:
    """The names of a move's features under some rules, in a `Batch`'s order. In Ludo, `FEATURES`."""
    return tuple(setup_from(options, RulesOptions).features())


def choose(
    player: StrategyLike,
    at: Moment,
    die: Throw | None = None,
    *,
    seed: int | None = None,
    **options: Unpack[RulesOptions],
) -> _native.Move | None:
    """The move that a strategy makes, or None if there is none. To ask often, load it once with `strategy`.

    At a position in notation, ties and mistakes are drawn afresh each time, unless you give a `seed`.

    >>> choose("chaser", "y,y,8,30/y,y,y,10", 6)
    <Move 30 to 36>
    """
    if seed is not None and not isinstance(at, str):
        raise _native.InputError("a game or a decision has its own seed; give none")
    return _native.choose(strategy(player), _moment(at, die, options, seed))


def chances(
    judge: StrategyLike, at: Moment, *, games: Count = 10_000, **options: Unpack[RulesOptions]
) -> list[float]:
    """Each seat's chance of winning, before the mover throws.

    A table, a network or a search gives its own judgement. Any other plays `games` out, in every seat.
    """
    loaded = strategy(judge)
    moment = (
        Game(position=at, seed=0, **options)._state if isinstance(at, str) else _moment(at, None, options)
    )
    with machine_from({}, [loaded]) as machine:
        return _native.chances(machine, loaded, moment, count(games))


class AdviceOptions(RulesOptions, total=False):
    games: Count | None
    """To play out after each move; by default as many as take about a second, up to 10,000."""
    threads: int


@overload
def advise(  # type: ignore[overload-overlap]
    at: str, die: None = None, *, judge: StrategyLike = ..., **options: Unpack[AdviceOptions]
) -> results.Outlook: ...
@overload
def advise(
    at: Moment, die: Throw | None = None, *, judge: StrategyLike = ..., **options: Unpack[AdviceOptions]
) -> results.Advice: ...
def advise(
    at: Moment,
    die: Throw | None = None,
    *,
    judge: StrategyLike = "builtin:champion",
    **options: Unpack[AdviceOptions],
) -> results.Advice | results.Outlook:
    """Ranks the legal moves as `ludo advise` does; or for a position with no throw, says who is winning.

    A position with a hand takes no throw, and its moves are ranked.
    """
    loaded, games = strategy(judge), options.pop("games", None)
    games = None if games is None else count(games)
    speed = {"threads": options.pop("threads")} if "threads" in options else {}
    rules = cast(RulesOptions, options)
    with machine_from(speed, [loaded]) as machine:
        if isinstance(at, str) and die is None:
            moment = Game(position=at, seed=0, **rules)._state
            if moment.dice():
                return results.Outlook._from_forms(*_native.outlook(machine, loaded, moment, games))
        return results.Advice._from_forms(*_native.advise(machine, loaded, _moment(at, die, rules), games))
