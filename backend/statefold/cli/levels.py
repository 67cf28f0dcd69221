"""The command that lists a file's levels, or writes one as a game file."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from statefold.cli.options import JsonOption
from statefold.cli.output import print_json, print_table
from statefold.cli.output_files import refuse_to_overwrite
from statefold.documents import as_yaml, read_file
from statefold.errors import BadInputError, TooLargeError, blaming_output
from statefold.formats.levels.reading import LevelFile, read_levels
from statefold.rules.levels import load_level, split_choice


def _describe(file: LevelFile, number: int) -> dict[str, Any]:
    facts = {"number": number, "title": file.title(number), "family": file.family_of(number)}
    try:
        return facts | {"rows": file.level(number).rows, "fault": None}
    except (BadInputError, TooLargeError) as error:
        return facts | {"rows": None, "fault": error.message}


def _write_game_file(name: str, output: Path) -> None:
    game = load_level(name)
    for note in game.notes:
        print(note, file=sys.stderr)
    text = as_yaml(game.document)
    if output == Path("-"):
        print(text, end="")
        return
    refuse_to_overwrite(str(split_choice(name)[0]), output)
    with blaming_output(output):
        output.write_text(text, "utf-8")


def list_levels(
    name: Annotated[str, typer.Argument(metavar="FILE", help="A level file. FILE#3 is its third level.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the level as a game file. - prints it.")
    ] = None,
    json: JsonOption = False,
) -> None:
    if output:
        _write_game_file(name, output)
        return
    path, choice = split_choice(name)
    file = read_levels(read_file(path), str(path))
    numbers = range(1, len(file.entries) + 1) if choice is None else [file.number_of(choice)]
    levels = [_describe(file, number) for number in numbers]
    if json:
        print_json({"levels": levels})
        return
    rows = [(each["number"], each["title"], each["family"], each["fault"] or "") for each in levels]
    print_table(["Level", "Title", "Puzzle", "Fault"], rows)
