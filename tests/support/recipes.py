"""Random recipes, with every part of the pattern language that a plain graph can answer."""

from hypothesis import strategies as st

from statefold.engine.folding.language import Recipe

NAMES = ("ant", "bee", "cow", "doe")
PLAYERS = ("first", "second", "mover", "opponent")
COUNTS = ({"min": 1}, {"min": 1}, {"min": 1}, {"min": 0}, "all", "all", 0, 1, {"min": 2}, {"max": 1})
SHAPES = (["ab", "ac", "bd", "cd"], ["ab", "ba"], ["ba", "ca"], ["ab", "bc"], ["aa"])


def _test(random, depth):
    makers = {
        "mover": lambda: random.choice(PLAYERS),
        "winner": lambda: random.choice(PLAYERS),
        "drawn": lambda: random.random() < 0.5,
        "value": lambda: random.choice(["win", "draw", "loss"]),
        "leaf": lambda: random.random() < 0.5,
        "pattern": lambda: random.choice([*NAMES, "position", "position", "ending"]),
        "depth": lambda: random.choice([1, {"min": 2}]),
        "win_kind": lambda: random.choice(["capture", "both"]),
        "pieces": lambda: {random.choice(PLAYERS): {"max": 1}},
    }
    if depth:
        makers |= {
            "not": lambda: _test(random, depth - 1),
            "any": lambda: [_test(random, depth - 1) for _ in range(2)],
            "all": lambda: [_test(random, depth - 1)],
            "moves": lambda: {"down": _branch(random, depth - 1)},
            "parents": lambda: {"up": _branch(random, depth - 1)},
        }
    return {field: makers[field]() for field in random.sample(list(makers), random.choice([0, 1, 1]))}


def _branch(random, depth):
    branch = {"to": _test(random, depth), "count": random.choice(COUNTS)}
    if random.random() < 0.2:
        branch |= {"repeat": True, "count": random.choice(["all", {"min": 1}, {"min": 2}]), "through": _test(random, 0)}
    return branch | ({"move": {"captures": random.random() < 0.5}} if random.random() < 0.15 else {})


def _pattern(random, makes_nodes):
    moves = {name: _branch(random, 1) for name in ("one", "two")[: random.choice([1, 1, 2])]}
    parents = {"back": _branch(random, 1)} if random.random() < 0.2 else {}
    pattern = {
        "root": _test(random, 1) if random.random() < 0.4 else {},
        "moves": moves,
        "parents": parents,
        "label": "x",
    }
    if (chance := random.random()) < 0.15:
        pattern["loop"] = {
            "length": {"min": random.choice([1, 2]), "max": random.choice([5, 5, None])},
            "through": _test(random, 0),
        }
    elif chance < 0.3:
        edges = random.choice(SHAPES)
        nodes = {name: _test(random, 0) if random.random() < 0.3 else {} for name in sorted(set("".join(edges)))}
        pattern["shape"] = {"nodes": nodes, "moves": list(map(list, edges))}
    if random.random() < 0.3:
        pattern["variants"] = {"odd": {"root": _test(random, 1)}}
    held = random.sample(list(moves), random.randint(1, len(moves)))
    key = random.sample(["mover", "board", "pattern", "winner", "depth", "value"], random.choice([0, 1, 1, 2]))
    outcome = random.choice([*PLAYERS, "draw", "none"])
    if makes_nodes:
        contract = {"contract": random.choice([[], held, [*held, *parents]]), "join": random.random() < 0.3}
        merges = [{"merge": key}, {"merge": key, "among": "one"}, {"merge": [*key, "region"]}]
        return pattern | {"collapse": random.choice([*merges, contract, contract])}
    collapse = random.choice(["mark", {"absorb": held}, {"leaf": held[random.randrange(2) :], "outcome": outcome}])
    return pattern | {"collapse": collapse, "outermost": random.random() < 0.2}


def _over_children(part):
    if isinstance(part, dict):
        return {name: _over_children(each) for name, each in part.items() if name not in ("parents", "loop", "shape")}
    return list(map(_over_children, part)) if isinstance(part, list) else part


@st.composite
def recipes(draw, over_children=False):
    """With `over_children`, they have only what can run ahead of the view and in pieces, and longer repeats."""
    random = draw(st.randoms(use_true_random=True))
    families = {name: random.random() < 0.45 and not over_children for name in NAMES}

    def step():
        first = random.choice(NAMES)
        rivals = [
            name for name in NAMES if name != first and families[name] == families[first] and random.random() < 0.25
        ]
        return {"name": "x", "patterns": [first, *rivals], "player": random.choice([None] * 6 + ["first", "second"])}

    rounds, repeats = (random.choice([2, 3, 4]), 0.5) if over_children else (2, 0.25)
    steps = [
        {"repeat": [step(), step()], "rounds": rounds}
        if random.random() < repeats
        else step() | {"round": random.randrange(3)}
        for _ in range(random.randint(1, 2 if over_children else 4))
    ]
    patterns = {name: _pattern(random, makes_nodes) for name, makes_nodes in families.items()}
    patterns = _over_children(patterns) if over_children else patterns
    return Recipe.model_validate({"name": "random", "patterns": patterns, "steps": steps})
