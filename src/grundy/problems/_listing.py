"""Finding a problem by its name."""

from collections.abc import Callable
from contextlib import nullcontext
from difflib import get_close_matches
from importlib import import_module
from numbers import Integral
from typing import Protocol, cast

from grundy import Limits
from grundy.core.language import tr
from grundy.core.limits import limits_from

from ._worked import Size, Worked

NAMES = (
    "four-stones",
    "hundred-stones",
    "hundred-stones-misere",
    "blackboard",
    "cyclic-matrix",
    "mutilated-board",
    "two-holes",
    "circle",
    "imo-1990",
    "two-piles",
    "king-and-knight",
    "chords",
    "divisors",
    "putnam-2016",
    "noughts-and-crosses",
    "bishops",
    "daisy",
    "imo-1986",
    "kontsevich",
)


class _Problem(Protocol):
    """The module that has a problem's name."""

    SIZES: dict[str, Size]
    title: Callable[[], str]
    pose: Callable[..., str]  # the statement. It takes each size by its name
    solve: Callable[..., Worked]  # it takes the limits too


def _problem(name: str) -> _Problem:
    words = str(name).lower().replace("è", "e").replace("_", " ").replace("-", " ").split()
    plain = "-".join(words)
    if plain in NAMES:
        return cast(_Problem, import_module(f"{__package__}.{'_'.join(words)}"))
    if close := get_close_matches(plain, NAMES, 1):
        hint = tr("Did you mean {name}?", name=close[0])
    else:
        hint = tr("There are {names}.", names=", ".join(NAMES))
    raise ValueError(tr("no problem is called {name!r}. {hint}", name=str(name)[:60], hint=hint))


def title(name: str) -> str:
    """What a problem is about, in a line.

    Parameters
    ----------
    name
        One of `NAMES`.

    Returns
    -------
    str
        In the current language.

    Examples
    --------
    >>> print(title("mutilated-board"))
    Dominoes on a chessboard without two opposite corners.
    """
    return _problem(name).title()


def sizes(name: str) -> dict[str, Size]:
    """The numbers in a problem that can be changed.

    Parameters
    ----------
    name
        One of `NAMES`.

    Returns
    -------
    dict
        A `Size` for each keyword that `solve` takes.

    Examples
    --------
    >>> sizes("four-stones")
    {'stones': Size(default=4, least=0, most=8)}
    """
    return dict(_problem(name).SIZES)


def statement(name: str, /, **given: int) -> str:
    """A problem as it is set, with no solving.

    Parameters
    ----------
    name
        One of `NAMES`.
    **given
        Other values for any of its `sizes`.

    Returns
    -------
    str
        In the current language.

    Examples
    --------
    >>> print(statement("divisors", stones=12)[:20])
    There are 12 stones.
    """
    return _problem(name).pose(**_chosen(name, given))


def solve(name: str, /, *, limits: Limits | None = None, **given: int) -> Worked:
    """Work a problem out, at its stated sizes or at others.

    Parameters
    ----------
    name
        One of `NAMES`.
    limits
        Its time limit is for the whole problem. By default, each step has its own.
    **given
        Other values for any of its `sizes`.

    Returns
    -------
    Worked
        If a limit is reached it is not proved, and its `reason` says why.

    Examples
    --------
    >>> print(solve("four-stones", stones=6).answer)
    B
    """
    chosen, limits = _chosen(name, given), limits_from(limits)
    with nullcontext() if limits.time_limit is None else limits.running():
        return _problem(name).solve(limits, **chosen)


def _chosen(name: str, given: dict[str, int]) -> dict[str, int]:
    known = sizes(name)
    chosen = {key: size.default for key, size in known.items()}
    for key, value in given.items():
        if key not in known:
            raise ValueError(
                tr(
                    "{name} has no size called {size}. It has {sizes}",
                    name=name,
                    size=key,
                    sizes=", ".join(known),
                )
            )
        _, least, most = known[key]
        if not isinstance(value, Integral) or not least <= value <= most:
            raise ValueError(
                tr("{size} goes from {least} to {most:,}", size=key, least=least, most=most)
            )
        chosen[key] = int(value)
    return chosen
