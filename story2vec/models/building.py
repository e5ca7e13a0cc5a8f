"""From resolved settings to an unfitted model, and from a user's estimator to settings."""

from inspect import signature

from sklearn.base import clone

from story2vec.config import Config, load_config
from story2vec.config.schemas import BLEND, LONE_VIEW, SHARED
from story2vec.errors import Story2VecError
from story2vec.models.blueprint import kind_of, parameters_of
from story2vec.models.model import StoryModel
from story2vec.models.seeds import draw_seed
from story2vec.models.view import View
from story2vec.plugins import import_class


def build_model(config: Config) -> StoryModel:
    """The unfitted model that `load_config` describes, with each view built from its `_target_`."""
    own = {key: value for key, value in config["model"].items() if key not in ("name", "weights")}
    weights = config["model"].get("weights")
    nodes = {name: own.pop(name) for name in weights or () if name in own}
    is_blend = own["_target_"] == BLEND
    views = {name: _view(node, config) for name, node in (nodes if is_blend else {LONE_VIEW: own} | nodes).items()}
    return StoryModel(views, weights, own["epochs"]) if is_blend else StoryModel(views, weights)


def adopt_model(estimator: View, config: Config) -> tuple[StoryModel, Config]:
    """A copy of a user's estimator to train, and the config with a `model` part that describes it.

    What the estimator leaves open, such as its network or its random numbers, is settled, so that it can be saved.
    """
    if not isinstance(estimator, View):
        raise Story2VecError(f"model must be a View or a StoryModel, not {type(estimator).__name__}.")
    copy = clone(estimator)
    model = copy if isinstance(copy, StoryModel) else StoryModel({_usual_name(copy): copy})
    for view in model.active_views().values():
        parameters = view.get_params(deep=False)
        if parameters.get("network", {}) is None:
            view.set_params(network=config["network"])
        if "random_state" in parameters:
            view.set_params(random_state=draw_seed(parameters["random_state"]))
    nodes = {
        name: {"_target_": kind_of(view)} | {k: v for k, v in parameters_of(view).items() if k not in SHARED}
        for name, view in model.active_views().items()
    }
    weights = {name: float(model.weights[name]) if model.weights else 1.0 for name in nodes}
    described = {"name": "custom", "_target_": BLEND, "epochs": int(model.epochs), "weights": weights} | nodes
    return model, config | {"model": described}


def _view(node: Config, config: Config) -> View:
    view_class = import_class(node["_target_"])
    if not issubclass(view_class, View):
        raise Story2VecError(f"{node['_target_']} is not a view. Make it a subclass of story2vec.View.")
    shared = {name: config[key] for name, key in SHARED.items() if name in signature(view_class).parameters}
    try:
        return view_class(**{key: value for key, value in node.items() if key != "_target_"} | shared)
    except Exception as error:  # A user's own view may raise anything.
        raise Story2VecError(f"{node['_target_']} could not be built: {error}") from error


def _usual_name(view: View) -> str:
    """What a lone view is called in `--by`: its name in the default model, or else one made from its class."""
    if not kind_of(view).startswith("story2vec."):
        return type(view).__name__.removesuffix("View").lower() or "view"
    default = load_config()["model"]
    return next((name for name in default["weights"] if default[name]["_target_"] == kind_of(view)), LONE_VIEW)
