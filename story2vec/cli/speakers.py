"""`speakers`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from story2vec.characters.speakers.labelling import check_result_file, label_speakers
from story2vec.characters.speakers.webvtt import clock
from story2vec.cli.arguments import with_force
from story2vec.cli.output import JsonFlag, print_json, print_table
from story2vec.progress import log


@with_force
def speakers(
    subtitles: Path,
    /,
    *,
    out: Path,
    examples: Annotated[list[Path] | None, Parameter(consume_multiple=True)] = None,
    audio: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Label the speakers of subtitles, from their text and their sound.

    It learns from the cues that have a speaker, as in `<v Mara>` or `MARA:`, and from the examples. It prints the most
    doubtful lines, or with --json every line. Correct names in the result, then label that file to improve the rest.

    Args:
        subtitles: An SRT or WebVTT file. It is never changed.
        out: The WebVTT file to write.
        examples: Scripts with the same characters, or folders of them. A script of the same story gives its speakers
            directly.
        audio: The recording: WAV, FLAC or, with ffmpeg installed, any sound or video. It needs the audio extra.
    """
    check_result_file(out, subtitles, audio)
    labelling = label_speakers(subtitles, examples or (), audio)
    labelling.save(out)
    sources = Counter(line.source for line in labelling.lines)
    log.info(
        "Wrote %s. Of its %d lines, %d were labelled already, %d were found in a script and %d are guessed.",
        *(out, len(labelling.lines), sources["given"] + sources["corrected"], sources["script"], sources["guessed"]),
    )
    if guesses := [line.confidence for line in labelling.lines if line.source == "guessed"]:
        log.info("By their confidence, about %.0f%% of the guesses are right.", 100 * sum(guesses) / len(guesses))
    if json:
        print_json([line._asdict() for line in labelling.lines])
    elif doubtful := labelling.doubtful():
        rows = [(clock(line.start), line.speaker, line.confidence, line.text[:70]) for line in doubtful]
        print_table(("start", "speaker", "confidence", "text"), rows, title="The most doubtful lines")
