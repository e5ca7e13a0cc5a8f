"""From resolved settings to an unfitted model."""

from typing import Any

from story2vec.models.model import StoryModel
from story2vec.models.view import View


def build_model(config: dict[str, Any]) -> StoryModel:
    settings = dict(config["model"])
    name = settings.pop("name")
    network, seed = config["network"], config["seed"]
    if name == "default":
        return _default_model(settings, network, seed)
    view: View
    if name == "graph2vec":
        from story2vec.models.baselines import Graph2Vec

        view = Graph2Vec(**settings, network=network, random_state=seed)
    elif name == "metrics":
        from story2vec.models.baselines import NetworkMetrics

        view = NetworkMetrics(network=network)
    else:
        from story2vec.models.published.view import Story2Vec

        view = Story2Vec(name, **settings, network=network, random_state=seed)
    return StoryModel({"structure": view})


def _default_model(settings: dict[str, Any], network: dict[str, Any], seed: int) -> StoryModel:
    from story2vec.models.structure.view import StructureView
    from story2vec.models.text.content import ContentView
    from story2vec.models.text.genre import GenreView
    from story2vec.models.text.themes import ThemeView

    views: dict[str, View] = {
        "content": ContentView(**settings["content"], random_state=seed),
        "genre": GenreView(random_state=seed),
        "themes": ThemeView(),
        "structure": StructureView(**settings["structure"], network=network, random_state=seed),
    }
    return StoryModel(views, settings["weights"], settings["epochs"])
