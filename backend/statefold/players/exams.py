"""The positions that a player is tested on: those where a choice matters, sorted by label."""

from dataclasses import dataclass
from random import Random

import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.wording import win_phrase
from statefold.engine.positions import Positions
from statefold.explain.concepts.search import spread
from statefold.kernels import AnyArray, Flags
from statefold.players.plain import outlook
from statefold.players.player import Player
from statefold.views.folded import Folded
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


class Exam:
    """A position belongs to the last label with a winner that the folding gave it."""

    def __init__(self, folded: Folded):
        positions, groups, labels = folded.real, folded.folding.groups, folded.folding.labels
        nodes = spread(len(positions.space), _MOST_SURVEYED)
        scale, nodes = len(positions.space) / len(nodes), nodes[choice_matters(positions, nodes)]
        made, owners = spans(groups.offsets, nodes)
        telling = np.array([label.winner is not None for label in labels])[groups.labels[made]]
        worn = np.full(len(nodes), -1)
        worn[owners[telling]] = groups.labels[made[telling]]  # of several writes to one place, the last stays

        families: dict[tuple[str, int], list[int]] = {}
        for label in np.unique(worn[worn >= 0]).tolist():
            families.setdefault((labels[label].pattern, labels[label].depth or 0), []).append(label)
        parts = [(_title(*each), [f"pattern={each[0]}", f"depth={each[1]}"], own) for each, own in families.items()]
        if len(parts) > _MOST_TOPICS:
            deeper = [label for *_, own in parts[_MOST_TOPICS - 1 :] for label in own]
            parts[_MOST_TOPICS - 1 :] = [("Deeper labels", [], deeper)]
        parts.append(("Left behind by good play", [], [-1]))

        random, self.topics = Random(0), list[Topic]()
        self._questions: list[list[tuple[int, set[int]]]] = []
        for title, where, own in parts:
            members = nodes[np.isin(worn, own)]
            # A learner need not treat a board and its mirror image alike, so it is asked about real positions.
            keys = np.unique(positions.working.images(positions.keys[members[spread(len(members), MOST_ASKED)]]))
            questions, chances = [], []
            for key in random.sample(keys.tolist(), min(len(keys), MOST_ASKED)):
                children, worth, _ = outlook(positions, key)
                questions.append((key, set(children[worth == worth.max()].tolist())))
                chances.append(np.mean(worth == worth.max()))
            if questions:
                size = round(int(folded.weights[members].sum(dtype=np.int64)) * scale)
                self.topics.append(Topic(title, where, size, len(questions), round(float(np.mean(chances)), 3)))
                self._questions.append(questions)

    def shares(self, player: Player, seed: int) -> list[float]:
        """For each topic, the share of its positions in which the player keeps the game's value."""
        random = Random(seed)
        return [
            round(sum(player.choose(key, random).child in right for key, right in questions) / len(questions), 3)
            for questions in self._questions
        ]
