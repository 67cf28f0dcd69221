"""Bisimulation straight from its definition, and seeded systems to try it on."""

from itertools import product


def plain_classes(states, transitions, kind, silent=()):
    """The classes of the greatest branching bisimulation that relates only states of one `kind`."""
    moves = {state: [(None if a in silent else a, t) for s, a, t in transitions if s == state] for state in states}
    related = {(s, t) for s, t in product(states, states) if kind(s) == kind(t)}

    def answers(s, t):
        """Whether t can match each move of s, after silent moves through states that are related to s."""
        before = [t]
        for each in before:
            before += {u for a, u in moves[each] if a is None and (s, u) in related} - set(before)
        return all(
            (a is None and (after, t) in related)
            or any(a == b and (after, u) in related for each in before for b, u in moves[each])
            for a, after in moves[s]
        )

    while broken := {(s, t) for s, t in related if not (answers(s, t) and answers(t, s))}:
        related -= broken
    return {frozenset(t for t in states if (s, t) in related) for s in states}


def classes_by_signatures(states, transitions, silent=()):
    """The same for larger systems, by Blom and Orzan's rounds: states stay together if they can do the same things."""
    moves = {state: [] for state in states}
    for s, a, t in transitions:
        moves[s].append((None if a in silent else a, t))
    block = dict.fromkeys(states, 0)

    def signature(s):
        inert = [s]
        for each in inert:
            inert += {t for a, t in moves[each] if a is None and block[t] == block[s]} - set(inert)
        return block[s], frozenset((a, block[t]) for each in inert for a, t in moves[each]) - {(None, block[s])}

    while True:
        numbers = {}
        finer = {s: numbers.setdefault(signature(s), len(numbers)) for s in states}
        if len(numbers) == len(set(block.values())):
            return {frozenset(s for s in states if block[s] == number) for number in block.values()}
        block = finer


def random_system(random, most_states=12):
    """States and transitions, with silent cycles, self-loops and parallel edges. Copied states make classes likely."""
    size = random.randint(1, most_states)
    actions = random.choice([["a", "tau"], ["a", "b", "tau", "i"], ["a", "b", "tau", "tau", "tau"], ["a", "b"]])
    is_forward = random.random() < 0.4
    transitions = []
    for _ in range(random.randint(0, 2 * size + 1)):
        ends = [random.randrange(size), random.randrange(size)]
        source, target = sorted(ends) if is_forward else ends
        transitions += [(source, random.choice(actions), target)] * random.choice([1, 1, 1, 2])
    for _ in range(random.randint(0, 4)):
        copied = random.randrange(size)
        transitions += [(size, a, t) for s, a, t in transitions if s == copied]
        transitions.append((random.randrange(size), random.choice(actions), size))
        size += 1
    return list(range(size)), transitions
