"""Reading Aldebaran `.aut` files: a header, and a line for each transition between numbered states."""

import re

import numpy as np

from statefold.errors import BadInputError
from statefold.formats.graph import Column, Graph, Limits
from statefold.formats.graph_builder import check_positions
from statefold.formats.text import File

_NUMBER = r"[^\S\n]*([0-9]{1,18})[^\S\n]*"
_HEADER = re.compile(rf"\s*des\s*\({_NUMBER},{_NUMBER},{_NUMBER}\)[^\S\n]*$", re.IGNORECASE | re.MULTILINE)
_TRANSITION = re.compile(rf"^[^\S\n]*+(?:\({_NUMBER},(.*),{_NUMBER}\)[^\S\n]*$|(\S.*))", re.MULTILINE)
"""Matches every line that is not blank. The last group holds one that is no transition."""
_CHANCE = "this is a probability distribution. Chance is not supported."
_PIECE = 1 << 16


def read_aldebaran(file: File, limits: Limits) -> Graph:
    text = file.text
    header = _HEADER.match(text)
    line = file.line_at(len(text) - len(text.lstrip()))
    if not header:
        chance = re.match(r"\s*des.*\d/\d", text)
        raise file.error(line, _CHANCE if chance else "expected `des (first state, transitions, states)`.")
    start, declared, states = map(int, header.groups())
    check_positions(states, file.name, limits)
    if start >= states:
        raise file.error(line, f"the first state is {start}, but there are only {states:,}, numbered from 0.")

    ends, labels = [np.empty((2, 0), np.int32)], list[str]()
    spellings: dict[str, str] = {}
    at = header.end()
    while at < len(text):
        stop = text.find("\n", at + _PIECE) + 1 or len(text)
        if rows := _TRANSITION.findall(text, at, stop):
            sources, written, targets, others = zip(*rows, strict=True)
            new = {each: label for each in set(written) - spellings.keys() if (label := _label(each)) is not None}
            spellings |= new
            if any(others) or not spellings.keys() >= set(written):
                raise _fault(file, at, states)
            pairs = np.array([list(map(int, sources)), list(map(int, targets))])
            if pairs.max() >= states:
                raise _fault(file, at, states)
            ends.append(pairs.astype(np.int32))
            labels += map(spellings.__getitem__, written)
        at = stop
    if len(labels) != declared:
        cause = f"the header on line {line} promises {declared:,} transitions, but the file has {len(labels):,}."
        raise file.error(file.last_line, cause + (" Is it cut short?" if len(labels) < declared else ""))
    every = np.concatenate(ends, axis=1)
    return Graph(
        names=list(map(str, range(states))),
        sources=every[0].copy(),
        targets=every[1].copy(),
        directed=np.ones(declared, np.bool_),
        edge_attributes={"label": Column.of(labels)} if labels else {},
        starts=(start,),
        notes=file.notes,
    )


def _label(written: str) -> str | None:
    """A label without its quotes, or None if one is not closed."""
    label = written.strip()
    if not label.startswith('"'):
        return None if label.count('"') % 2 else label
    return label[1:-1].replace('\\"', '"') if len(label) > 1 and label.endswith('"') else None


def _fault(file: File, at: int, states: int) -> BadInputError:
    """What is wrong with the first bad line from that offset on."""
    for found in _TRANSITION.finditer(file.text, at):
        source, label, target, other = found.groups()
        if other and re.search(r",[\d\s]+\d/\d[\d\s/]+\)\s*$", other[-200:]):
            cause = _CHANCE
        elif other.count('"') % 2 if other else _label(label) is None:
            cause = "a quote is opened and never closed."
        elif other:
            cause = 'expected a transition, such as `(0, "label", 1)`.'
        elif (state := max(int(source), int(target))) >= states:
            cause = f"there is no state {state}: the header declares {states:,}, numbered from 0."
        else:
            continue
        return file.error(file.line_at(found.start()), cause)
    raise AssertionError("no line is at fault")
