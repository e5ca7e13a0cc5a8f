"""The commands that `commands.py` leaves out: python benchmarks/study_commands.py $DATA [usual] [tenfold] [COMMAND]...

The usual inputs are 124 films, Shakespeare's plays with their labelled relations, a season of Friends, and an episode
of another season as subtitles. The tenfold ones are 1,240 films, ten copies of each play, ten seasons and ten episodes.
Each command runs once as a process, with an empty cache.
"""

import contextlib
import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from commands import as_process
from speakers_material import friends, lines_of, write_subtitles
from whole_process import compile_source

from story2vec.characters.relations import read_labels
from story2vec.networks.series import read_series

SIZES = {"usual": 1, "tenfold": 10}
COMMANDS = [
    "sweep films model=default,flow,metrics --ratings {data}/ratings/movielens.csv",
    "train-encoder films --labels {data}/descriptions/parts.csv --out encoder.npz",
    "learn-relations plays --labels relations.csv",
    "learn-relations plays --labels relations.csv --method markov-logic",
    "speakers cues.vtt --examples lines.csv --out labelled.vtt",
    "extraction compare {data}/friends/manual-interactions.txt lines.csv",
    "extraction simulate {data}/friends/manual-interactions.txt --episodes {size}0000",
]


def write_inputs(data, size):
    for folder in ("films", "plays"):
        Path(folder).mkdir()
    for film in sorted((data / "movies").iterdir())[:: 10 // size]:
        Path("films", film.name).symlink_to(film)

    plays, likes = data / "plays" / "shakespeare-tei", []
    for story in read_labels(data / "relations" / "shakespeare.csv", list(read_series(plays))):
        for id in (f"{story.script.id}-copy{number}" for number in range(size)):
            Path("plays", f"{id}.xml").symlink_to(plays / f"{story.script.id}.xml")
            likes += [(id, *pair, verdict) for pair, verdict in story.likes.items()]
    pd.DataFrame(likes, columns=["story", "source", "target", "likes"]).to_csv("relations.csv", index=False)

    # Subtitles of an episode that the examples hold would be looked up, and not labelled.
    unseen = friends(data, validation=False)[1][-size:]
    write_subtitles(Path("cues.vtt"), lines_of(unseen))
    lines = pd.read_csv(data / "friends" / "lines.csv")
    ids = [f"lines-s{season:02}e{episode:02}" for season, episode in zip(lines.season, lines.episode, strict=True)]
    lines[(lines.season <= size) & ~pd.Index(ids).isin([e.id for e in unseen])].to_csv("lines.csv", index=False)


def main(data, *chosen):
    compile_source()
    data = Path(data).resolve()
    commands = [command for command in COMMANDS if command.split()[0] in chosen] or COMMANDS
    for name in [name for name in SIZES if name in chosen] or SIZES:
        with TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            write_inputs(data, SIZES[name])
            for command in commands:
                shutil.rmtree("cache", ignore_errors=True)
                cost = as_process([word.format(data=data, size=SIZES[name]) for word in shlex.split(command)])
                print(f"{name:8} {cost:>18}  {command}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
