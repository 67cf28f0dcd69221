"""Reading and writing Aldebaran `.aut` files: a header, and a line for each transition between numbered states."""

import re

import numpy as np

from statefold.errors import BadInputError
from statefold.formats.graph import Column, Graph, Limits
from statefold.formats.graph_builder import check_node_count
from statefold.formats.text import File

SILENT_LABELS = ("tau", "i")
"""What mCRL2 and CADP call an action that cannot be observed."""
_NUMBER = r"[^\S\n]*([0-9]{1,18})[^\S\n]*"
_HEADER = re.compile(rf"\s*des\s*\({_NUMBER},{_NUMBER},{_NUMBER}\)[^\S\n]*$", re.IGNORECASE | re.MULTILINE)
_TRANSITION = re.compile(rf"^[^\S\n]*+(?:\({_NUMBER},(.*),{_NUMBER}\)[^\S\n]*$|(\S.*))", re.MULTILINE)
"""Matches every line that is not blank. The last group holds one that is no transition."""
_CHANCE_ERROR = "this is a probability distribution. Chance is not supported."
_CHUNK_SIZE = 1 << 16


def read_aldebaran(file: File, limits: Limits) -> Graph:
    text = file.text
    header = _HEADER.match(text)
    line = file.line_at(len(text) - len(text.lstrip()))
    if not header:
        chance = re.match(r"\s*des.*\d/\d", text)
        raise file.error(line, _CHANCE_ERROR if chance else "expected `des (first state, transitions, states)`.")
    start, declared, states = map(int, header.groups())
    check_node_count(states, file.name, limits)
    if start >= states:
        raise file.error(line, f"the first state is {start}, but there are only {states:,}, numbered from 0.")

    ends = [np.empty((2, 0), np.int32)]
    labels: list[str | None] = []
    label_by_text: dict[str, str | None] = {}
    offset = header.end()
    while offset < len(text):
        stop = text.find("\n", offset + _CHUNK_SIZE) + 1 or len(text)
        rows = _TRANSITION.findall(text, offset, stop)
        if rows:
            sources, label_texts, targets, bad_lines = zip(*rows, strict=True)
            label_by_text |= {each: _parse_label(each) for each in set(label_texts) - label_by_text.keys()}
            new_labels = list(map(label_by_text.__getitem__, label_texts))
            if any(bad_lines) or None in new_labels:
                raise _find_error(file, offset, states)
            pairs = np.array([list(map(int, sources)), list(map(int, targets))])
            if pairs.max() >= states:
                raise _find_error(file, offset, states)
            ends.append(pairs.astype(np.int32))
            labels += new_labels
        offset = stop
    if len(labels) != declared:
        cause = f"the header on line {line} promises {declared:,} transitions, but the file has {len(labels):,}."
        raise file.error(file.last_line, cause + (" Is it cut short?" if len(labels) < declared else ""))
    all_ends = np.concatenate(ends, axis=1)
    return Graph(
        names=list(map(str, range(states))),
        sources=all_ends[0].copy(),
        targets=all_ends[1].copy(),
        directed=np.ones(declared, np.bool_),
        edge_attributes={"label": Column.of(labels)} if labels else {},
        starts=(start,),
        notes=file.notes,
    )


def _parse_label(text: str) -> str | None:
    """A label without its quotes, or None if a quote is not closed."""
    label = text.strip()
    if not label.startswith('"'):
        return None if label.count('"') % 2 else label
    return label[1:-1].replace('\\"', '"') if len(label) > 1 and label.endswith('"') else None


def _find_error(file: File, offset: int, states: int) -> BadInputError:
    """What is wrong with the first bad line from that offset on."""
    for found in _TRANSITION.finditer(file.text, offset):
        source, label, target, bad_line = found.groups()
        is_unclosed = bad_line.count('"') % 2 if bad_line else _parse_label(label) is None
        if bad_line and re.search(r",[\d\s]+\d/\d[\d\s/]+\)\s*$", bad_line[-200:]):
            cause = _CHANCE_ERROR
        elif is_unclosed:
            cause = "a quote is opened and never closed."
        elif bad_line:
            cause = 'expected a transition, such as `(0, "label", 1)`.'
        elif (state := max(int(source), int(target))) >= states:
            cause = f"there is no state {state}: the header declares {states:,}, numbered from 0."
        else:
            continue
        return file.error(file.line_at(found.start()), cause)
    raise AssertionError("no line is at fault")


def _quoted_label(label: str) -> str:
    """A transition is one line, so a line break becomes a space."""
    return '"' + " ".join(label.splitlines()).replace('"', '\\"') + '"'


def write_aldebaran(graph: Graph) -> bytes:
    """A transition for each edge of a directed graph. A state's number is its place, and only labels are kept.

    The format has one first state. If the graph has several starts, a new state leads to each by the action `start`.
    """
    column = graph.edge_attributes.get("label") or Column((), np.full(len(graph.sources), -1, np.int32))
    labels = [*map(_quoted_label, column.values), '""']
    rows = zip(graph.sources.tolist(), column.codes.tolist(), graph.targets.tolist(), strict=True)
    lines = [f"({source},{labels[code]},{target})\n" for source, code, target in rows]
    states = len(graph.names)
    first = graph.starts[0] if graph.starts else 0
    if len(graph.starts) > 1:
        first = states
        states += 1
        lines += [f'({first},"start",{start})\n' for start in graph.starts]
    return "".join([f"des ({first},{len(lines)},{states})\n", *lines]).encode()
