"""The positions that a player is tested on: those where a choice matters, sorted by label."""

from dataclasses import dataclass
from random import Random

import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.wording import win_phrase
from statefold.engine.positions import Positions, as_keys
from statefold.explain.sampling import spread
from statefold.kernels import AnyArray, Flags
from statefold.players.audit.policies import MoveBatch, PlayerPolicy, Policy, UniformPolicy
from statefold.players.player import Player
from statefold.views.folded import Folded
from statefold.views.position_labels import last_winning_labels
from statefold.wording import capital

MOST_ASKED = 100
"""From each topic."""
_MOST_TOPICS = 7
_MOST_SURVEYED = 300_000


@dataclass(frozen=True)
class Topic:
    title: str
    where: list[str]
    """The filters of a gallery of every group made. Empty if it has no one label."""
    positions: int
    asked: int
    chance: float
    """The share that a random player gets right."""


def choice_matters(positions: Positions, nodes: AnyArray) -> Flags:
    """Whether some of each node's moves keep its value, and some do not."""
    moves, owners = spans(positions.space.offsets, nodes)
    winners = positions.solution.winners
    return np.bincount(owners, winners[positions.space.targets[moves]] != winners[nodes][owners], len(nodes)) > 0


def _title(pattern: str, depth: int) -> str:
    wins = win_phrase(depth).removeprefix("an ").removeprefix("a ")
    if pattern == "goal":
        return capital(f"{wins}s") + " (making a fork)" * (depth == 2)
    if pattern == "avoidance":
        return f"Avoiding {wins}s" + " (and forks)" * (depth == 2) if depth else "Avoiding a move that loses at once"
    return capital(f"{pattern.replace('-', ' ')} {depth}")


def _sort_into_topics(folded: Folded, numbers: AnyArray) -> list[tuple[str, list[str], list[int]]]:
    """Sort labels by pattern and depth. Returns each topic's title, gallery filters and labels."""
    families: dict[tuple[str, int], list[int]] = {}
    for number in np.unique(numbers[numbers >= 0]).tolist():
        label = folded.folding.labels[number]
        families.setdefault((label.pattern, label.depth or 0), []).append(number)
    topics = [
        (_title(pattern, depth), [f"pattern={pattern}", f"depth={depth}"], own)
        for (pattern, depth), own in families.items()
    ]
    if len(topics) > _MOST_TOPICS:
        deeper = [number for *_, own in topics[_MOST_TOPICS - 1 :] for number in own]
        topics[_MOST_TOPICS - 1 :] = [("Deeper labels", [], deeper)]
    return [*topics, ("Left behind by good play", [], [-1])]


def _share_kept(policy: Policy, questions: MoveBatch) -> float:
    return round(float(np.mean(1 - policy.blunder_chances(questions))), 3)


class EvaluationSet:
    """A fixed sample of positions for each topic."""

    def __init__(self, folded: Folded):
        positions = folded.real
        surveyed = spread(len(positions.space), _MOST_SURVEYED)
        scale = len(positions.space) / len(surveyed)
        nodes = surveyed[choice_matters(positions, surveyed)]
        labels = last_winning_labels(folded, nodes)
        random = Random(0)
        self.topics: list[Topic] = []
        self._questions: list[MoveBatch] = []
        for title, where, own in _sort_into_topics(folded, labels):
            members = nodes[np.isin(labels, own)]
            # A learner need not treat a board and its mirror image alike, so it is asked about real positions.
            keys = np.unique(positions.working.images(positions.keys[members[spread(len(members), MOST_ASKED)]]))
            asked = random.sample(keys.tolist(), min(len(keys), MOST_ASKED))
            if asked:
                questions = MoveBatch(positions, as_keys(*asked))
                size = round(int(folded.weights[members].sum(dtype=np.int64)) * scale)
                self.topics.append(Topic(title, where, size, len(asked), _share_kept(UniformPolicy(), questions)))
                self._questions.append(questions)

    def score(self, player: Player, seed: int) -> list[float]:
        """For each topic, the share of its positions in which the player keeps the game's value."""
        policy = PlayerPolicy(player, seed)
        return [_share_kept(policy, questions) for questions in self._questions]
