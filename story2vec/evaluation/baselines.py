"""What a model is measured against: each of its views, and the baselines fitted on the networks that it holds."""

from collections.abc import Iterator
from dataclasses import replace

from story2vec.arrays import FloatArray
from story2vec.corpus.story import Story, run_stages
from story2vec.errors import UnsupportedCorpusError
from story2vec.index.similarity import Similarity, cosine, jaccard
from story2vec.index.story_index import StoryIndex
from story2vec.models.baselines import GenreJaccard, Graph2Vec, NetworkMetrics
from story2vec.progress import log, track


def other_methods(index: StoryIndex) -> Iterator[tuple[str, FloatArray, Similarity]]:
    """The name, the stories' vectors and the similarity of each method."""
    for name in index.views if len(index.views) > 1 else ():
        yield f"view:{name}", index.vectors(name), index.measure(name)
    stories = [Story(entry.id, entry.title, entry.genres) for entry in index.catalog]
    baselines = [("genre", GenreJaccard().learn, jaccard)]
    if "blueprint" in index.arrays:  # Bare vectors come with no networks.
        graph2vec, metrics = Graph2Vec(random_state=index.config["seed"]), NetworkMetrics()
        stages = [*graph2vec.stages(), *metrics.stages()]
        stories = [
            replace(story, features=run_stages(index.network_at(row), stages).features)
            for row, story in enumerate(stories)
        ]
        baselines += [("graph2vec", graph2vec.learn, cosine), ("metrics", metrics.learn, cosine)]
    for name, learn, similarity in track(baselines, "Fitting the baselines", len(baselines)):
        try:
            yield name, learn(stories), similarity
        except UnsupportedCorpusError as error:
            log.warning("left out the %s baseline: %s", name, error)
