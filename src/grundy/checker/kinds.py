"""Handing a certificate to the checker for its kind."""

import os
from io import BufferedReader
from typing import Any, Literal, NamedTuple

from .games.claims import GameClaims
from .games.genus import GenusClaims
from .games.geography import GeographyClaims
from .games.heaps import HeapClaims
from .games.lines import Claims as JsonClaims
from .games.lines import declaration_in, replay
from .games.quotient import QuotientClaims
from .games.scores import ScoreClaims
from .games.values import ValueClaims
from .host import Progress, host, tr
from .puzzles import PUZZLES
from .reading import FIRST_WORD, Lines, Path, blaming, lines_of
from .sprouts import certificate, native
from .sprouts.claims import Claims
from .sprouts.misere import FirstMisereClaims, MisereClaims
from .verdicts import Rejected, Theorem, Theorems

SPROUTS = {  # by the first line
    f"{FIRST_WORD} 1 sprouts": Claims,
    f"{FIRST_WORD} 1 misere-sprouts": FirstMisereClaims,
    f"{FIRST_WORD} 2 misere-sprouts": MisereClaims,
}
KINDS = {line: line.split()[-1] for line in SPROUTS} | {
    f"{FIRST_WORD} 1 {kind}": kind
    for kind in (
        *PUZZLES,
        "game",
        "score",
        "genus",
        "value",
        "heaps",
        "quotient",
        "geography",
        "law",
        "placing",
        "invariant",
    )
}
LARGE = 2_000  # bytes: Python checks a smaller Sprouts certificate in under a second


class Heading(NamedTuple):
    """What a certificate says that it is about. See `heading`.

    Attributes
    ----------
    kind
        "sprouts", "misere-sprouts", "game", "score", "heaps", "geography", "law", "placing",
        "maker-breaker", "tiling", "genus", "quotient" or "invariant".
    game
        The game's name.
    catalogue
        Whether that is a name in the catalogue.
    misere
        Whether play is misère.

    Examples
    --------
    >>> Heading("game", "stones", catalogue=False, misere=False).needs_rules
    True
    """

    kind: str
    game: str
    catalogue: bool
    misere: bool

    @property
    def needs_rules(self) -> bool:
        """Whether `check` must be given the rules, because they are somebody's own."""
        is_own = self.kind in ("game", "genus", "value", "quotient", "law") and not self.catalogue
        return self.kind == "score" or is_own


def heading(path: Path) -> Heading:
    """Read what a certificate is about, without checking it.

    Parameters
    ----------
    path
        The certificate's file.

    Returns
    -------
    Heading

    Raises
    ------
    Rejected
        If the file does not begin as a certificate does.

    Examples
    --------
    >>> import grundy
    >>> grundy.catalogue.nim.solve((1, 2)).save_certificate("nim.proof")
    >>> heading("nim.proof")
    Heading(kind='game', game='nim', catalogue=True, misere=False)
    """
    with open(path, "rb") as file:
        lines = lines_of(file)
        return _heading(next(lines)[1], lines)


def _heading(line: str, lines: Lines) -> Heading:
    """By the first line, and any that must follow it."""
    with blaming(1, line):
        if line not in KINDS:
            kinds = ", ".join(map(repr, KINDS))
            raise Rejected(tr("this version of grundy reads only {kinds}", kinds=kinds))
    kind = KINDS[line]
    if line in SPROUTS:
        return Heading(kind, "Sprouts", False, SPROUTS[line].misere)
    return Heading(kind, *declaration_in(*next(lines, (2, "end"))))


def check(
    path: Path,
    progress: Progress | None = None,
    *,
    rules: object = None,
    checker: Literal["python", "native"] | None = None,
    threads: int | None = None,
    limits: object = None,
) -> Theorems:
    """Verify every claim of a certificate, and return what it proves.

    Parameters
    ----------
    path
        The certificate's file, of any kind.
    progress
        A function that hears the steps done, and how many there are in all.
    rules
        What the certificate must be about: a `grundy.Game`, or a function that gives the moves;
        for geography, a networkx graph; or, for placing, a graph or the pair (places, clash). Only
        a game of your own needs it. A certificate can name a game of the catalogue, but never a
        file to run.
    checker
        Sprouts has two. By default a large certificate goes to the native one.
    threads
        The cores that either of those uses. The default is all that this process may use.
    limits : grundy.Limits
        Its `time_limit` and `progress` apply; the others are for searches. By default a check
        takes as long as it needs.

    Returns
    -------
    Theorems
        A list, with a `Theorem` for each position; or with one for a whole law.

    Raises
    ------
    Rejected
        With the first claim that fails.
    grundy.LimitReached
        If the time runs out. So whenever `check` returns, the certificate is right.
    ValueError
        If it needs rules, and none are given.

    Examples
    --------
    >>> import grundy
    >>> def stones(n):
    ...     return [n - k for k in (1, 2) if k <= n]
    >>> grundy.Game(stones).solve(9).save_certificate("9.proof")
    >>> check("9.proof", rules=stones)[0].outcome
    'loss'
    """
    if checker not in (None, "python", "native"):
        raise ValueError(tr("the checker is 'python' or 'native', not {name!r}", name=checker))
    if threads is not None and threads < 1:
        raise ValueError(tr("the threads must number 1 or more, not {threads}", threads=threads))
    with host().within(limits) as watch, open(path, "rb") as file:

        def after_step(done: int, total: int) -> None:
            for listener in filter(None, (watch, progress)):
                listener(done, total)

        lines = lines_of(file)
        _, first = next(lines)
        about = _heading(first, lines)
        if about.kind == "placing":
            from .placings import check_placing  # no other kind needs it

            return check_placing(lines, *about[1:], rules, after_step)
        rules = _rules_for(about, rules)
        if about.kind == "law":
            from .laws.claims import check_law  # no other kind needs it

            _require_fit(about, rules)
            return check_law(lines, rules, after_step)
        if first in SPROUTS:
            claims, cores = SPROUTS[first](), threads or host().cores()
            theorems = _check_sprouts(file, lines, claims, checker, cores, after_step)
        else:
            theorems = replay(lines, _claims(about, rules, after_step), after_step)
    if not theorems:
        raise Rejected(tr("it states no theorem"))
    return Theorems(theorems, _notes(about, rules))


def _check_sprouts(
    file: BufferedReader,
    lines: Lines,
    claims: Claims,
    checker: str | None,
    cores: int,
    progress: Progress,
) -> list[Theorem]:
    size = os.fstat(file.fileno()).st_size  # 0 for a pipe

    def after_batch() -> None:
        if size:
            progress(file.tell(), size)

    if checker == "native" or (checker is None and size >= LARGE):
        return native.check(lines, claims, cores, after_batch)
    return certificate.check(lines, claims, cores, progress)


def _rules_for(about: Heading, given: Any) -> Any:
    """The rules given, if the certificate can be about them; or else the catalogue's; or None."""
    if given is None and about.kind in ("game", "genus", "value", "law") and about.catalogue:
        try:
            return host().game_named(about.game, about.misere)
        except ValueError as error:
            raise Rejected(str(error)) from None
    if given is None:
        return None
    if callable(given) and not _is_game(given) and not _is_graph(given):
        given = host().game_of(given)
    if about.kind in ("sprouts", "misere-sprouts"):
        raise Rejected(tr("it is about Sprouts, not {rules}", rules=_name(given)))
    if not _is_game(given) and not _is_graph(given):
        raise ValueError(
            tr("the rules are a Game or a networkx graph, not {value!r:.80}", value=given)
        )
    return given


def _claims(about: Heading, rules: Any, progress: Progress) -> JsonClaims:
    game = about.game[:80]
    if about.kind in (*PUZZLES, "invariant"):
        if rules is not None or about.misere:
            raise Rejected(tr("it states its own puzzle, and takes no rules and no misère play"))
        if about.kind == "invariant":
            from .puzzles.invariants import InvariantClaims  # no other kind needs it

            return InvariantClaims(progress)
        return PUZZLES[about.kind]()
    if about.kind == "geography":
        if about.misere:
            raise Rejected(tr("a pairing proves nothing about misère play"))
        if rules is not None and not _is_graph(rules):
            raise Rejected(tr("it is about geography on a graph, not {rules}", rules=_name(rules)))
        return GeographyClaims(rules)
    _require_fit(about, rules)
    if about.kind in ("game", "score"):
        return ScoreClaims(rules) if rules.score else GameClaims(rules)
    if about.kind in ("genus", "value"):
        return GenusClaims(rules) if about.kind == "genus" else ValueClaims(rules)
    if about.kind == "quotient" and not about.catalogue:
        return QuotientClaims(about.game, rules)
    # The claims about heaps follow the name's rules, so a namesake's are never looked at.
    if rules is not None and not rules.in_catalogue:
        raise Rejected(tr("it is about the catalogue's {game!r}, not rules of your own", game=game))
    if rules is not None and rules.name != about.game:
        raise Rejected(tr("it is about {game!r}, not {rules}", game=game, rules=rules.name))
    if about.kind == "quotient":
        return QuotientClaims(about.game, None)
    return HeapClaims(about.game, about.misere)


def _require_fit(about: Heading, rules: Any) -> None:
    """The rules are there if the certificate needs them, and are for its kind of play."""
    game = about.game[:80]
    if about.kind == "quotient" and not about.misere:
        raise Rejected(tr("a misère quotient proves nothing about normal play"))
    if rules is None:
        if about.kind == "heaps" or (about.kind == "quotient" and about.catalogue):
            return
        raise ValueError(tr("this certificate needs the rules of its game, {game!r}", game=game))
    if _is_graph(rules):
        raise Rejected(tr("it is about {game!r}, not {rules}", game=game, rules=_name(rules)))
    if rules.misere != about.misere and about.kind != "quotient":  # it says which play it is for
        if about.misere:
            raise Rejected(tr("it is about misère play, and the rules are for normal play"))
        raise Rejected(tr("it is about normal play, and the rules are for misère play"))
    if bool(rules.score) != (about.kind == "score"):
        if rules.score:
            raise Rejected(tr("it is about who moves last, and the rules have a score"))
        raise Rejected(tr("it is about a score, and the rules have none"))


def _notes(about: Heading, rules: Any) -> list[str]:
    if about.kind == "invariant":
        return [tr("The steps are those in the file: see that they cover every move of yours.")]
    if about.kind == "geography" and rules is None:
        return [tr("The graph is the one in the file.")]
    if about.kind == "geography":
        return [tr("The graph is the one given.")]
    if _is_game(rules) and rules.symmetry:
        return [tr("The game's symmetry function is taken as one of its rules.")]
    return []


def _is_game(rules: object) -> bool:
    return hasattr(rules, "moves")


def _is_graph(rules: object) -> bool:
    return hasattr(rules, "is_directed")


def _name(rules: Any) -> str:
    return rules.name if _is_game(rules) else tr("geography on a graph")
