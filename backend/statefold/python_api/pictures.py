"""A picture that a function returns."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SvgPicture:
    """A notebook draws it."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg
