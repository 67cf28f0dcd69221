"""The arguments and options that commands share."""

from typing import Annotated, Literal

import typer

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="A catalogue name, or a game file.")]
StartOption = Annotated[str | None, typer.Option("--from", metavar="POSITION", help="Start from this position.")]
Setting = Literal["on", "simple", "off"]
SymmetryOption = Annotated[Setting, typer.Option(help="Which symmetries count as one: all, turns and flips, or none.")]
RecipeOption = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="A built-in or saved recipe or pattern, or a file.")
]
WhereOption = Annotated[list[str] | None, typer.Option(metavar="FIELD=VALUE", help="Only some groups. It may repeat.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
