"""`relations`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from story2vec.characters.relations import Relation, RelationModel, Timeline, read_labels
from story2vec.characters.relations.results import Moment
from story2vec.cli.arguments import Aliases, Episode, with_force
from story2vec.cli.output import JsonFlag, print_json, print_table, print_text
from story2vec.errors import FileError, Story2VecError
from story2vec.files.overwriting import check_output
from story2vec.networks.series import read_story
from story2vec.progress import log

LexiconFile = Annotated[Path | None, Parameter(help="Sentiment scores as word:POS:score. The default is AFINN-111.")]
MAIN_CHARACTERS = 8


@with_force
def relations(
    script: Path,
    /,
    *,
    method: Literal["conduct", "markov-logic", "random-indexing"] | None = None,
    character: str | None = None,
    pair: tuple[str, str] | None = None,
    top: int | None = None,
    plot: Path | None = None,
    chart: Literal["diagram", "heatmap", "bars"] | None = None,
    lexicon: LexiconFile = None,
    weights: Path | None = None,
    check: Path | None = None,
    episode: Episode = None,
    aliases: Aliases = None,
    json: JsonFlag = False,
) -> None:
    """Score who likes whom, for every two characters who speak in one scene. Higher is more liking.

    Args:
        script: A screenplay, play or transcript.
        method: conduct, the default, reads how characters behave and agrees best with people. The other two are
            published methods that read sentiment words.
        character: Show how this character feels about each other.
        pair: Two names: show how their relation changes over the scenes.
        top: Keep to this many of the characters who speak most. Tables and plots show 8 unless told; JSON has all.
        plot: Also draw the result, as .png, .svg or .pdf.
        chart: What to draw. The default is a diagram, or bars for one character.
        weights: Weights that learn-relations wrote.
        check: A table of labels to compare with. The diagram dashes the relations that disagree.
    """
    if pair and (character or top or chart or check):
        raise Story2VecError("--pair follows one relation, so leave out --character, --top, --chart and --check.")
    if top is not None and top < 2:
        raise Story2VecError(f"--top is {top}, and a relation takes 2 characters.")
    if chart and not plot:
        raise Story2VecError("--chart needs a file to draw in. Add one, as in --plot relations.png.")
    if plot:
        check_output(plot, script, lexicon, weights, check, aliases)
    model = _model(method, lexicon, weights)
    story = read_story(script, episode, aliases=aliases)
    if pair:
        _show_timeline(model.timeline(story, *pair), plot, json)
        return

    found = model.predict(story)
    labelled = read_labels(check, [story]) if check else []
    if character:
        shown = found.of(character, top)
    else:
        shown = found.among_main(top or MAIN_CHARACTERS) if top or not json else list(found)
    if plot:
        from story2vec.report.relations import plot_bars, plot_diagram, plot_heatmap

        if chart == "heatmap":
            plot_heatmap(found, plot, top or MAIN_CHARACTERS)
        elif chart == "bars" or (character and not chart):
            plot_bars(found, plot, top or MAIN_CHARACTERS, character)
        else:
            plot_diagram(found, plot, top or MAIN_CHARACTERS, labelled[0].likes if labelled else None)
    if labelled:
        from story2vec.evaluation.relations import verdicts  # It loads Numba.

        compared = verdicts(labelled, [found])
        log.info("%d of %d labelled relations agree.", sum(compared.label == compared.likes), len(compared.label))
    if json:
        _print_rows(shown, found.caveat)
    else:
        _print_relations(shown)
        low, high = found.thresholds
        print_text(f"\nLiking is above {high:.3g}, dislike below {low:.3g}. Shown: {len(shown)} of {len(found)} pairs.")


def _model(method: str | None, lexicon: Path | None, weights: Path | None) -> RelationModel:
    if weights is None:
        return RelationModel(method or "conduct", lexicon)
    model = RelationModel.load(weights, lexicon)
    if method not in (None, model.method):
        raise FileError(weights, f"it holds the weights of {model.method}, not {method}. Leave out --method.")
    return model


def _print_rows(rows: Sequence[Relation | Moment], caveat: str) -> None:
    """The JSON is a bare list, so each row carries the caveat."""
    print_json([row._asdict() | ({"caveat": caveat} if caveat else {}) for row in rows])


def _print_relations(shown: Sequence[Relation]) -> None:
    rows = [(r.source, r.target, r.verdict, r.score, r.scenes, *r.evidence.values()) for r in shown]
    print_table(["source", "target", "verdict", "score", "scenes", *(shown[0].evidence if shown else ())], rows)


def _show_timeline(timeline: Timeline, plot: Path | None, json: bool) -> None:
    if plot:
        from story2vec.report.relations import plot_timeline

        plot_timeline(timeline, plot)
    if json:
        _print_rows(timeline.moments, timeline.caveat)
        return
    rows = [
        (m.scene, m.heading[:40], "yes" if m.together else "", m.source, m.target, m.score, m.recent)
        for m in timeline.moments
    ]
    print_table(["scene", "heading", "together", "source", "target", "so far", "recent"], rows)
