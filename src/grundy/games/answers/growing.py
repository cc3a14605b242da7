"""Growing the picture of a game from its solution."""

import math
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from grundy.core.errors import LimitReached, Stopped
from grundy.core.language import tr, tr_count
from grundy.core.outcome import Outcome
from grundy.core.showing import show
from grundy.games.model.calls import Points
from grundy.games.model.rules import OTHER, Move, Rules, State
from grundy.games.model.sums import Position

from .assessment import Assessment
from .plays import MOST_MOVES, Count, Uncounted, count_plays
from .score_words import in_figures
from .tree import Edge, Node, Tree

# The most nodes and edges: for a kind to be chosen, and for it to be drawn when asked for.
FITTING = {"tree": (48, 48), "graph": (24, 60)}
LARGEST = {"tree": (2000, 2000), "graph": (300, 1500)}
# A strategy is cut short at these sizes.
STRATEGY_NODES, STRATEGY_LEVEL, STRATEGY_REPLIES = 120, 16, 9
LARGEST_EXACT = 10**15  # a count, in a caption


class _TooLarge(Exception):
    pass


def tree_of(solution: Assessment, kind: str) -> Tree:
    kind = str(kind).strip().lower()
    if kind not in ("auto", "tree", "graph", "strategy"):
        raise ValueError(
            tr('the kind is "auto", "tree", "graph" or "strategy", not {kind!r}', kind=kind)
        )
    if solution.outcome is Outcome.UNKNOWN:
        raise ValueError(tr("there is nothing to draw, because {reason}", reason=solution.reason))
    analysis = solution._analysis
    with analysis.running():
        try:
            tree = _of_kind(solution, kind)
        except Stopped as stop:
            raise LimitReached(tr("the tree is unknown, because {reason}", reason=stop)) from None
        _rank(tree)
        try:
            count = count_plays(analysis.rules, solution._state, analysis.budget)
            _add_counts(tree, count, solution.player, with_winners=not solution.game.score)
        except Uncounted as why:
            tree.caption.append(str(why))
    if not solution.proved:
        tree.proved, tree.reason = False, solution.reason
        tree.caption.append(tr("The winners rest on the game's theory, which is not proved."))
    return tree


def _of_kind(solution: Assessment, kind: str) -> Tree:
    if kind == "auto":
        for tried, sizes in FITTING.items():
            with suppress(_TooLarge):
                return _Grower(solution, tried).grow(*sizes)
    if kind not in LARGEST:
        return _Grower(solution, "strategy").grow(math.inf, math.inf)
    nodes, edges = LARGEST[kind]
    try:
        return _Grower(solution, kind).grow(nodes, edges)
    except _TooLarge:
        raise ValueError(
            tr(
                "it has over {nodes} nodes or {edges} edges: draw the strategy",
                nodes=nodes,
                edges=edges,
            )
        ) from None


class _Grower:
    """Breadth first. A place is a state and who moves there, which is None if either may."""

    def __init__(self, solution: Assessment, kind: str) -> None:
        self.solution, self.kind = solution, kind
        self.analysis, self.rules = solution._analysis, solution._rules
        is_lost = solution.outcome is Outcome.LOSS
        self.winner = OTHER[solution.player] if is_lost else solution.player
        self.names_players = kind != "graph" or self.rules.has_players
        self.places: list[tuple[State, str | None]] = []
        self.numbers: dict[tuple[State, str | None], int] = {}
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.widths = Counter[int]()  # by level

    def grow(self, most_nodes: float, most_edges: float) -> Tree:
        self._node(self.solution._state, self.solution.player if self.names_players else None, 0)
        for source, (state, player) in enumerate(self.places):
            node, first = self.nodes[source], len(self.edges)
            for move in islice(self._shown_moves(node, state), MOST_MOVES):
                self.analysis.budget.check(len(self.nodes))
                target = self._node(move.state, player and OTHER[player], node.level + 1)
                edge = Edge(source, target, self._label(state, move), is_winning=False)
                if edge not in self.edges[first:]:
                    self.edges.append(edge)
                if len(self.nodes) > most_nodes or len(self.edges) > most_edges:
                    raise _TooLarge
        for node, (state, _) in zip(self.nodes, self.places, strict=True):
            with suppress(Stopped):
                node.outcome = self.analysis.outcome(state)
        if self.solution.game.score:
            self._add_leads()
            return Tree(self.kind, self._score_caption(), self.nodes, self.edges)
        for edge in self.edges:
            edge.is_winning = self.nodes[edge.target].outcome is Outcome.LOSS
        return Tree(self.kind, [self._title()], self.nodes, self.edges)

    def _label(self, state: State, move: Move) -> str:
        if not self.solution.game.score:
            return _label(self.rules, self.rules.position(state), move)
        gain = _signed(self.rules.gain(state, move))
        words = self.rules.words(self.rules.position(state), move)
        return f"{words.short}: {gain}" if words else gain

    def _add_leads(self) -> None:
        """In a game with a score, the moves that are marked are the best ones."""
        states = [state for state, _ in self.places]
        leads = list(map(self.analysis.lead, states))
        for node, lead in zip(self.nodes, leads, strict=True):
            node.text = f"{node.text} [{_signed(lead)}]"
        for edge in self.edges:
            gain = self.rules.gain(states[edge.source], Move(states[edge.target]))
            edge.is_winning = gain - leads[edge.target] == leads[edge.source]

    def _score_caption(self) -> list[str]:
        solution = self.solution
        start = tr(
            "{game} from {position}",
            game=solution.game.name,
            position=solution.game._show(solution.position),
        )
        title = tr("The play for points in {start}, with the best moves marked.", start=start)
        if self.names_players:
            title = tr("{title} {player} moves first.", title=title, player=solution.player)
        key = tr(
            "A move shows what it gains. A position shows the mover's lead from there on, and who"
            " wins by those points alone."
        )
        return [title, key]

    def _node(self, state: State, player: str | None, level: int) -> int:
        """Its number. Only a tree has the same place twice."""
        if self.kind == "tree" or (state, player) not in self.numbers:
            self.numbers[state, player] = len(self.nodes)
            self.places.append((state, player))
            text = self.rules.game._show(self.rules.position(state))
            self.nodes.append(Node(text, player, Outcome.UNKNOWN, level))
            self.widths[level] += 1
        return self.numbers[state, player]

    def _shown_moves(self, node: Node, state: State) -> Iterable[Move]:
        """A strategy has one move of the winner's, and as many replies as there is room for."""
        if self.kind != "strategy":
            return self.rules.moves(state)
        moves = list(islice(self.rules.moves(state), STRATEGY_REPLIES + 1))
        if moves and node.player == self.winner:
            try:
                is_start = node is self.nodes[0]
                best = self.solution._best if is_start else self.solution._good_move(state)
            except Stopped:
                node.is_cut = True
                return []
            return [best] if best else []
        room = min(STRATEGY_NODES - len(self.nodes), STRATEGY_LEVEL - self.widths[node.level + 1])
        shown = moves[:STRATEGY_REPLIES]
        node.is_cut = len(moves) > min(STRATEGY_REPLIES, room)
        return shown if len(shown) <= room else []

    def _title(self) -> str:
        solution, game = self.solution, self.solution.game
        start = tr(
            "{game} from {position}",
            game=game.name,
            position=solution.game._show(solution.position),
        )
        if game.misere:
            start = tr("{start}, misère", start=start)
        if not self.names_players:
            return tr(
                "The positions of {start}, each a win or a loss for the player to move.",
                start=start,
            )
        if self.kind == "tree":
            title = tr("The game tree of {start}, with the winner on each node.", start=start)
        elif self.kind == "graph":
            title = tr("The graph of {start}, with the winner on each node.", start=start)
        elif solution.outcome is Outcome.DRAW:
            title = tr("How {player} holds the draw in {start}.", player=self.winner, start=start)
        else:
            title = tr("How {player} wins in {start}.", player=self.winner, start=start)
        return tr("{title} {player} moves first.", title=title, player=solution.player)


def _label(rules: Rules, position: Position, move: Move) -> str:
    """Between numbers, a move with no words is shown as a change."""
    if words := rules.words(position, move):
        return words.short
    after = rules.position(move.state)
    if type(after) is int and type(position) is int:
        return f"{'+' if after > position else ''}{show(after - position)}"
    return ""


def _signed(points: Points) -> str:
    return f"+{in_figures(points)}" if points > 0 else in_figures(points)


def _rank(tree: Tree) -> None:
    """With no cycle, put each node below all that lead to it, and label it after all below it."""
    options: dict[int, list[int]] = {number: [] for number in range(len(tree.nodes))}
    for edge in tree.edges:
        options[edge.source].append(edge.target)
    try:
        upwards = list(TopologicalSorter(options).static_order())
    except CycleError:
        return
    for number in reversed(upwards):
        for option in options[number]:
            tree.nodes[option].level = max(tree.nodes[option].level, tree.nodes[number].level + 1)
    if any(node.is_cut for node in tree.nodes):
        return
    for number in upwards:
        steps = [tree.nodes[option].step or 0 for option in options[number]]
        tree.nodes[number].step = max(steps, default=-1) + 1


def _figure(number: int) -> str:
    if number < LARGEST_EXACT:
        return tr("{number:,}", number=number)
    return tr("about {number}", number=f"{Decimal(number):.2e}".replace("e+", "·10^"))


def _add_counts(tree: Tree, count: Count, player: str, *, with_winners: bool) -> None:
    size, plays = count.nodes, count.wins + count.losses + count.ties
    tree.size, tree.plays = size, plays
    counts = {
        "nodes": tr_count("{figure} node", "{figure} nodes", size, figure=_figure(size)),
        "plays": tr_count("{figure} play", "{figure} plays", plays, figure=_figure(plays)),
    }
    if not with_winners:  # by points, the winner of a play does not follow from where it ends
        tree.caption.append(tr("The whole tree has {nodes} and {plays}.", **counts))
        return
    tree.wins = dict(sorted({player: count.wins, OTHER[player]: count.losses}.items()))
    shares = tr("{a} won by A, {b} won by B", a=_figure(tree.wins["A"]), b=_figure(tree.wins["B"]))
    if count.ties:
        shares = tr("{shares}, {ties} tied", shares=shares, ties=_figure(count.ties))
    tree.caption.append(
        tr("The whole tree has {nodes} and {plays}: {shares}.", shares=shares, **counts)
    )
