"""The command line: it parses arguments, calls the library and prints."""

import logging
import os
import sys

from cyclopts import App, Group, Parameter

from story2vec.errors import Story2VecError
from story2vec.parallel import collect_garbage_rarely
from story2vec.printable import printable
from story2vec.progress import log

# Commands load when they are called, so each one pays only for its own imports and --help for none.
COMMANDS = {
    "Models": [
        ("train", "training", "Train a model on scripts."),
        ("add", "training", "Add scripts to a model without training it again."),
        ("remove", "training", "Take stories out of a model."),
        ("evaluate", "evaluate", "Measure a model against ratings, beside the baselines."),
        ("train-encoder", "encoder", "Train the graph network that finds characters' parts."),
        ("sweep", "evaluate", "Train a grid of settings and rank the models."),
    ],
    "Questions to a model": [
        ("similar", "similar", "List the stories most like a given one."),
        ("compare", "compare", "Say why two stories are alike."),
        ("characters", "characters", "Find a character's counterpart in another story."),
        ("scenes", "characters", "Find a scene's counterpart in another story."),
        ("explore", "explore", "Write one offline page for browsing a model."),
        ("score", "queries", "Score pairs of stories."),
        ("embed", "queries", "Write the vectors of unseen scripts."),
        ("export", "queries", "Write a model's own vectors."),
    ],
    "One script": [
        ("describe", "describe", "Predict its tone, tags and parts, or write a report or a corpus's table."),
        ("diff", "diff", "List what changed between two drafts."),
        ("parse", "parse", "Show the scenes and cast that were read."),
        ("network", "network", "Write or draw its character network."),
        ("parties", "parties", "Find who sides with whom."),
        ("relations", "relations", "Find who likes whom."),
        ("learn-relations", "learn_relations", "Learn who likes whom from your own labels."),
        ("speakers", "speakers", "Label the speakers of subtitles."),
    ],
    "Studies and data": [
        ("extraction", "extraction", "Compare ways to extract a network."),
        ("fetch", "fetch", "Download a public corpus or rating set."),
    ],
}

app = App(
    name="story2vec",
    help="Character networks and story vectors from screenplays, plays and transcripts.",
    default_parameter=Parameter(negative=()),
)
for heading, commands in COMMANDS.items():
    group = Group.create_ordered(heading)
    for place, (name, module, summary) in enumerate(commands):
        location = f"story2vec.cli.{module}:{name.replace('-', '_')}"
        app.command(location, name=name, help=summary, group=group, sort_key=place)


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    collect_garbage_rarely()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    try:
        app(sys.argv[1:])
    except Story2VecError as error:
        sys.exit(f"error: {error}")
    except MemoryError:
        sys.exit("error: there is not enough memory. Try fewer or smaller inputs.")
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(printable(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}"))
