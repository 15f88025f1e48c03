"""Whether dice, cowries and cards are fair."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, Unpack

from . import _native, results
from ._options import Count, Options, count, machine_from, setup_from, table_size

_FACES = range(1, 7)


def _checked(throws: Iterable[int | str]) -> bytes:
    checked = bytearray()
    for number, throw in enumerate(throws, 1):
        if throw not in _FACES:
            raise _native.InputError(f"throw number {number} is {throw!r}; a throw is from 1 to 6")
        checked.append(int(throw))
    if not checked:
        raise _native.InputError("there are no throws; give numbers from 1 to 6")
    return bytes(checked)


def dice(
    log: str | os.PathLike[str] | Iterable[int | str] | None = None,
    *,
    column: str | Iterable[str] = (),
    player_column: str | None = None,
    layout: Literal["throws", "tally"] | None = None,
    players: int = 4,
    games: Count = 24_000,
    **options: Unpack[Options],
) -> results.Audit:
    """Tests the throws in a file or a sequence, as `ludo dice` does; or else the simulator's own.

    With `rules`, they are that game's throws or cards, such as 25, "6-4" or "sorry".
    """
    columns = [column] if isinstance(column, str) else list(column)
    setup = setup_from(options)
    with machine_from(options, []) as machine:
        if isinstance(log, str | os.PathLike):
            forms = _native.audit_log(machine, setup, log, columns, player_column, layout)
        elif columns or player_column or layout or isinstance(log, Mapping):
            raise _native.InputError(
                "columns and tallies are read from a file; give its path, or only throws"
            )
        elif log is None:
            forms = _native.audit_games(machine, setup, table_size(players), count(games))
        elif options.get("rules") is not None:
            forms = _native.audit_casts(setup, [str(cast) for cast in log])
        else:
            forms = _native.audit_throws(_checked(log))
    return results.Audit._from_forms(*forms)
