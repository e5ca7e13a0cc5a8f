from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from story2vec.cli.output import JsonFlag, print_json, print_table, print_text
from story2vec.errors import FileError
from story2vec.progress import log
from story2vec.readers import as_aliases, read_scripts
from story2vec.readers.cast.names import plain_name
from story2vec.readers.formats.parse_json import as_json
from story2vec.readers.summary import Summary, summarise, summarise_scripts, unused_aliases
from story2vec.script import Script


def parse(script: Path, /, *, aliases: Path | None = None, json: JsonFlag = False) -> None:
    """Show what is read from a script: a summary and anything doubtful, then its scenes and its cast.

    A folder, or a table of episodes, gives a row a script, worst first.

    Args:
        script: A screenplay, play, transcript or subtitle file, or a folder of them.
        aliases: A table of two columns, alias and character, that corrects the cast.
    """
    corrections = as_aliases(aliases)
    if script.is_dir():
        if not (summaries := summarise_scripts(script, aliases=corrections)):
            raise FileError(
                script, "it holds no scripts. Name a folder of .txt, .pdf, .fdx, .fountain or other drafts."
            )
        if json:
            print_json([{**summary._asdict(), "file": str(summary.file)} for summary in summaries])
        else:
            _print_summaries(summaries)
        return

    scripts = read_scripts(script, aliases=corrections)
    if corrections and (unused := unused_aliases(read_scripts(script), corrections)):
        log.warning("%s: no speaker of %s is called %s.", aliases, script.name, " or ".join(map(repr, unused)))
    if json:
        print_json(as_json(scripts[0]) if len(scripts) == 1 else list(map(as_json, scripts)))
    elif len(scripts) == 1:
        _print_script(scripts[0], *summarise(scripts, script))
    else:
        _print_summaries(summarise(scripts, script))


def _print_script(script: Script, summary: Summary) -> None:
    cast = script.cast()
    facts = ", ".join(filter(None, (script.author, str(script.year or ""), *script.genres)))
    name = f"{script.title} ({facts})" if facts else script.title
    print_text(f"{name}: scenes {summary.scenes}, speeches {summary.speeches}, characters {summary.characters}.")
    for remark in (*summary.doubts, *summary.notes):
        print_text(remark)
    print()
    scenes = [
        (number, scene.line, scene.heading[:70], len(scene.speeches), ", ".join(scene.speakers()))
        for number, scene in enumerate(script.scenes, 1)
    ]
    print_table(["Scene", "Line", "Heading", "Speeches", "Speakers"], scenes)
    print()
    merged: dict[str, dict[str, None]] = defaultdict(dict)
    for cue, name in script.merged_names:
        if plain_name(cue) != name:  # An extension such as (V.O.) is not worth showing.
            merged[name][plain_name(cue)] = None
    if sexes := dict(script.sexes):
        rows = [(name, count, sexes.get(name, ""), "; ".join(merged[name])) for name, count in cast.items()]
        print_table(["Character", "Speeches", "Sex", "Also written"], rows)
    else:
        print_table(["Character", "Speeches", "Also written"], [(n, c, "; ".join(merged[n])) for n, c in cast.items()])


def _print_summaries(summaries: Sequence[Summary]) -> None:
    ids = Counter(summary.id for summary in summaries)
    rows = [
        (
            summary.id if ids[summary.id] == 1 else str(summary.file),
            *(summary.scenes, summary.speeches, summary.characters),
            ", ".join(summary.leads[:3]),
            f"Not read: {summary.error}" if summary.error else " ".join(summary.doubts + summary.notes),
        )
        for summary in summaries
    ]
    print_table(["Script", "Scenes", "Speeches", "Characters", "Leads", "Remarks"], rows)
