"""Write the manual's generated pages, from the commands' help and the docstrings: python tools/build_reference.py"""

import ast
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import griffe
from cyclopts import App, Argument

from story2vec.cli import COMMANDS, app

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "docs" / "reference"
NOTICE = "<!-- Written by tools/build_reference.py. Change the code, and run `make docs`. -->"
MIN_COMMANDS_TO_SHARE = 5
"""An option that so many commands have, with one meaning, is explained once."""

OTHER_PUBLIC_NAMES = [
    "story2vec.characters.groups.group_characters",
    "story2vec.characters.parties.frequency_graph",
    "story2vec.characters.parties.metric_space",
    "story2vec.datasets.fetch_metadata",
    "story2vec.networks.mentions.resolve_mentions",
    "story2vec.networks.metrics.character_metrics",
    "story2vec.networks.metrics.undirected",
    "story2vec.networks.turns.Turns",
    "story2vec.readers.find_scripts",
    "story2vec.readers.subtitles.read_cues",
    "story2vec.readers.summary.doubts",
    "story2vec.readers.summary.summarise_scripts",
    "story2vec.report.extraction.plot_against_manual",
    "story2vec.report.extraction.plot_core_interactions",
    "story2vec.report.extraction.plot_rank_correlations",
    "story2vec.report.extraction.plot_sweep",
    "story2vec.report.models.plot_errors",
    "story2vec.report.models.plot_loss",
    "story2vec.report.models.plot_map",
    "story2vec.report.network.plot_network",
    "story2vec.report.parties.plot_parties",
    "story2vec.report.relabelling.plot_relabelling",
    "story2vec.report.relations.plot_bars",
    "story2vec.report.relations.plot_diagram",
    "story2vec.report.relations.plot_heatmap",
    "story2vec.report.relations.plot_timeline",
    "story2vec.report.roles.plot_labels",
    "story2vec.roles.temporal_radial",
]


def commands_page() -> str:
    groups = {
        heading: [leaf for name, _, _ in commands for leaf in _leaves(name, app[name])]
        for heading, commands in COMMANDS.items()
    }
    counts = Counter(
        _row(argument)
        for commands in groups.values()
        for _, command in commands
        for argument in _arguments(command)
        if _is_option(argument)
    )
    shared = [row for row, count in counts.items() if count >= MIN_COMMANDS_TO_SHARE]
    blocks = [
        "# Commands",
        NOTICE,
        "`story2vec COMMAND --help` says the same. Results go to standard output, and progress to standard\n"
        "error. Many commands take these options:",
        _table("Option", "Meaning", shared),
    ]
    for heading, commands in groups.items():
        blocks.append(f"## {heading}")
        for name, command in commands:
            arguments = _arguments(command)
            usage = " ".join(
                _usage(argument) for argument in arguments if argument.required or not _is_option(argument)
            )
            summary = command.help or command.default_command.__doc__.splitlines()[0]
            blocks += [f"### {name}", f"{summary.splitlines()[0]}", f"```text\nstory2vec {name} {usage}\n```"]
            blocks.append(_table("Argument", "Meaning", [row for row in map(_row, arguments) if row not in shared]))
            if also := [f"`{_names(argument)[0]}`" for argument in arguments if _row(argument) in shared]:
                blocks.append(f"It also takes {', '.join(also)}.")
    return "\n\n".join(blocks) + "\n"


def api_page() -> str:
    package = griffe.load("story2vec", search_paths=[ROOT])
    blocks = [
        "# API",
        NOTICE,
        "Each name links to its docstring, which gives its parameters and result, as `help(name)` does.",
    ]
    for heading, names in public_names().items():
        rows = []
        for name, path in names.items():
            found = package[path.removeprefix("story2vec.")]
            source = found.filepath.relative_to(ROOT).as_posix()
            rows.append((f"[`{name}`](../../{source})", found.docstring.value.split("\n\n")[0]))
        blocks += [f"## {heading}", _table("Name", "Summary", rows)]
    return "\n\n".join(blocks) + "\n"


def public_names() -> dict[str, dict[str, str]]:
    """For each section of the API's page, the names that users import and the paths that they come from."""
    stub = ast.parse((ROOT / "story2vec" / "__init__.pyi").read_text())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    paths = {alias.name: f"story2vec.{node.module}.{alias.name}" for node in imports for alias in node.names}
    return {
        "Functions of story2vec": {name: paths[name] for name in sorted(paths) if name[0].islower()},
        "Classes of story2vec": {name: paths[name] for name in sorted(paths) if name[0].isupper()},
        "In its modules": {path: path for path in OTHER_PUBLIC_NAMES},
    }


def _leaves(name: str, command: App) -> Iterator[tuple[str, App]]:
    if command.default_command:
        yield name, command
    else:
        yield from ((f"{name} {child}", command[child]) for child in command if not child.startswith("-"))


def _arguments(command: App) -> list[Argument]:
    return [argument for argument in command.assemble_argument_collection(parse_docstring=True) if argument.show]


def _names(argument: Argument) -> list[str]:
    return [name for name in argument.names if name not in argument.negatives]


def _is_option(argument: Argument) -> bool:
    return argument.field_info.kind == argument.field_info.KEYWORD_ONLY


def _placeholder(argument: Argument) -> str:
    """A positional argument in capitals, even where it may also be given as an option."""
    return argument.names[0].removeprefix("--").upper()


def _usage(argument: Argument) -> str:
    if _is_option(argument):
        return f"{_names(argument)[0]} {argument.field_info.name.upper()}"
    name = _placeholder(argument) + ("..." if argument.is_var_positional() else "")
    return name if argument.required else f"[{name}]"


def _row(argument: Argument) -> tuple[str, str]:
    meaning, default = argument.parameter.help or "", argument.field_info.default
    if choices := argument.get_choices():
        meaning += f" One of {', '.join(f'`{choice}`' for choice in choices)}."
    if type(default) in (int, float, str):
        meaning += f" The default is `{default}`."
    names = _names(argument) if _is_option(argument) else [_placeholder(argument)]
    return ", ".join(f"`{name}`" for name in names), meaning


def _table(left: str, right: str, rows: list[tuple[str, str]]) -> str:
    cells = [(name, " ".join(text.split()).replace("|", r"\|")) for name, text in rows]
    return "\n".join([f"| {left} | {right} |", "|---|---|", *(f"| {name} | {text} |" for name, text in cells)])


PAGES = {"commands.md": commands_page, "api.md": api_page}

if __name__ == "__main__":
    for file, write in PAGES.items():
        (REFERENCE / file).write_text(write(), encoding="utf-8")
