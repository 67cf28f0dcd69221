"""Small pieces of English."""

from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def series(items: Iterable[str], last: str = "and") -> str:
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def with_article(name: str, *, is_single: bool) -> str:
    """As in "a box", "the keeper" or "disc 3"."""
    if name[-1].isdigit():
        return name
    return f"the {name}" if is_single else f"a{'n' * (name[0] in 'aeiouAEIOUX')} {name}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
