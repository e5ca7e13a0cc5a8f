"""The command line: it parses arguments, calls the library and prints."""

import logging
import os
import sys

from cyclopts import App, Parameter

from story2vec.errors import Story2VecError
from story2vec.progress import log

# Commands load when they are called, so each one pays only for its own imports.
COMMANDS = {
    "train": "training:train",
    "add": "training:add",
    "similar": "queries:similar",
    "compare": "compare:compare",
    "explore": "explore:explore",
    "characters": "characters:characters",
    "scenes": "characters:scenes",
    "score": "queries:score",
    "embed": "queries:embed",
    "export": "queries:export",
    "evaluate": "evaluate:evaluate",
    "sweep": "evaluate:sweep",
    "parse": "parse:parse",
    "network": "network:network",
    "extraction": "extraction:app",
    "parties": "parties:parties",
    "relations": "relations:relations",
    "learn-relations": "relations:learn_relations",
    "speakers": "speakers:speakers",
    "fetch": "fetch:fetch",
}

app = App(
    name="story2vec",
    help="Character networks and story vectors from screenplays, plays and transcripts.",
    default_parameter=Parameter(negative=()),
)
for name, location in COMMANDS.items():
    app.command(f"story2vec.cli.{location}", name=name)


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        app(sys.argv[1:])
    except Story2VecError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
