"""From resolved settings to an unfitted model."""

from typing import Any

from story2vec.models.model import StoryModel
from story2vec.models.view import View


def build_model(config: dict[str, Any]) -> StoryModel:
    settings = dict(config["model"])
    name = settings.pop("name")
    network, seed = config["network"], config["seed"]
    view: View
    if name == "default":
        from story2vec.models.structure.view import StructureView

        view = StructureView(network=network, random_state=seed)
    elif name == "graph2vec":
        from story2vec.models.baselines import Graph2Vec

        view = Graph2Vec(**settings, network=network, random_state=seed)
    elif name == "metrics":
        from story2vec.models.baselines import NetworkMetrics

        view = NetworkMetrics(network=network)
    else:
        from story2vec.models.published.view import Story2Vec

        view = Story2Vec(name, **settings, network=network, random_state=seed)
    return StoryModel({"structure": view})
