"""The `describe` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from story2vec import built_in
from story2vec.cli.arguments import Aliases, Metadata, Trust, scripts_and_overrides, with_force
from story2vec.cli.output import JsonFlag, print_json, print_table, print_text
from story2vec.encoder.cast import Character
from story2vec.errors import FileError, Story2VecError
from story2vec.files.overwriting import is_standard_output
from story2vec.index import StoryIndex, description
from story2vec.index.description import FROM_NETWORK, Description
from story2vec.printable import as_percentage
from story2vec.progress import log
from story2vec.report import PAGE_SUFFIXES

TAGS_SHOWN, GENRES_SHOWN, LABELS_SHOWN = 10, 4, 30
COUNTS_SHOWN = ("scenes", "speeches", "characters", "words")
MIN_CHANCE = 0.1
BASIS = "Tone, tags, genres and parts are predicted. Tone, tags and parts were learned from model-labelled stories."


@with_force
def describe(
    *scripts: str,
    out: Path | None = None,
    by_season: bool = False,
    metadata: Metadata = None,
    model: Annotated[Path | None, Parameter(help="A model of your own, in place of en-films.")] = None,
    aliases: Aliases = None,
    trust: Trust = (),
    json: JsonFlag = False,
) -> None:
    """Predict a script's tone, tags and genres, and its main characters' parts. Or write a report or a table.

    Args:
        scripts: Files or folders. For a table, also settings such as network=listeners, in place of DraCor's network.
        out: A report to print, as .html, or a table with a row a story, as .csv or - for standard output.
        by_season: Give the table a row a season.
    """
    named, settings = scripts_and_overrides(scripts)
    is_table = out is not None and (is_standard_output(out) or out.suffix.lower() == ".csv")
    if out and not is_table and out.suffix.lower() not in PAGE_SUFFIXES:
        raise FileError(out, "name a report, .html, or a table, .csv. For a PDF, print the report from a browser.")
    if (settings or by_season) and not is_table:
        raise Story2VecError(f"{settings[0] if settings else '--by-season'} is for a table. Add --out NAME.csv.")
    if out and json:
        raise Story2VecError("--json prints the description and --out writes a file. Choose one.")
    index = StoryIndex.load(model or built_in.FOLDER, trust=trust)
    if out and is_table:
        from story2vec.report.table import tabulate

        table = tabulate(
            named, *settings, model=index, metadata=metadata, aliases=aliases, by_season=by_season, out=out
        )
        log.info("Wrote %s (rows: %d, columns: %d)", out, len(table), len(table.columns) + 1)
    elif out:
        from story2vec.report.coverage import write_report

        log.info("Wrote %s", write_report(named, out, model=index, metadata=metadata, aliases=aliases))
    else:
        _print_all(description.describe(named, index, metadata=metadata, aliases=aliases), json)


def _print_all(found: Sequence[Description], json: bool) -> None:
    if json:
        print_json(
            [own._asdict() | {"characters": [c._asdict() for c in own.characters], "basis": BASIS} for own in found]
        )
        return
    for own in found:
        _print(own)
    print_text(BASIS)


def _print(own: Description) -> None:
    print_text(f"{own.title}: {', '.join(f'{own.statistics[name]:,} {name}' for name in COUNTS_SHOWN)}\n")
    if own.tone:
        rows = [(scale, f"{value:.1f}", "#" * round(2 * value)) for scale, value in own.tone.items()]
        print_table(["predicted tone", "of 9", ""], rows)
        print()
    for heading, chances, shown in [("genres", own.genres, GENRES_SHOWN), ("tags", own.tags, TAGS_SHOWN)]:
        if likely := [f"{name} {as_percentage(chance)}" for name, chance in chances.items() if chance >= MIN_CHANCE]:
            print_text(f"Predicted {heading}: {', '.join(likely[:shown])}")
    if own.labels:
        print()
        print_table(["predicted label", "value or probability"], list(own.labels.items())[:LABELS_SHOWN])
    print()
    cast = list(map(_character_row, own.characters))
    print_table(["character", "speeches", "gender", "predicted part", "probability"], cast)
    if own.parts_from == FROM_NETWORK:
        print_text("Its words are not in the encoder's language, so the parts come from the network alone.")
    print()


def _character_row(own: Character) -> tuple[str, int, str, str, str]:
    gender = f"{own.gender} ({own.gender_basis})" if own.gender else ""
    return own.name, own.speeches, gender, own.part or "", as_percentage(own.parts[own.part]) if own.part else ""
