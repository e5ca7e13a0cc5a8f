"""A model's make-up as plain data, from which a later release builds the same model whatever its defaults."""

import json
from collections.abc import Collection, Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

import story2vec
from story2vec.arrays import Arrays, under
from story2vec.errors import Story2VecError
from story2vec.models.blend import BlendEmbedder
from story2vec.models.embedder import Embedder
from story2vec.plugins import import_class

if TYPE_CHECKING:
    from story2vec.models.model import StoryModel
    from story2vec.models.view import View

EMBEDDERS = {
    "story2vec.AudienceView": "story2vec.models.audience.embedder.AudienceEmbedder",
    "story2vec.ContentView": "story2vec.models.text.content_embedder.ContentEmbedder",
    "story2vec.GenreView": "story2vec.models.labels.genre_embedder.GenreEmbedder",
    "story2vec.LabelView": "story2vec.models.labels.label_embedder.LabelEmbedder",
    "story2vec.StructureView": "story2vec.models.structure.embedder.StructureEmbedder",
    "story2vec.ThemeView": "story2vec.models.labels.label_embedder.ThemeEmbedder",
}
"""The views for which a query loads an embedder alone, and no scikit-learn."""
Trust = Collection[str | type]
"""Modules, by name, and classes that the user allows a saved model to use."""


def blueprint_of(model: "StoryModel", views: Mapping[str, "View"]) -> dict[str, Any]:
    """The blend's parameters, and the kind, parameters, feature version and caption of each of these views."""
    return {
        "views": {
            name: {
                "kind": kind_of(view),
                "parameters": parameters_of(view),
                "feature_version": view.feature_version,
                "caption": view.caption,
            }
            for name, view in views.items()
        },
        "weights": {name: float(model.weights[name]) for name in views} if model.weights else None,
        "epochs": int(model.epochs),
    }


def rebuild(blueprint: Mapping[str, Any], state: Arrays, trust: Trust = ()) -> "StoryModel":
    """The fitted model. Raises `Story2VecError` rather than import code from outside the package without `trust`."""
    views: Any = {name: _view(name, saved, trust) for name, saved in blueprint["views"].items()}
    return story2vec.StoryModel(views, blueprint["weights"], blueprint["epochs"]).restore(state)


def rebuild_embedder(blueprint: Mapping[str, Any], state: Arrays, trust: Trust = ()) -> BlendEmbedder:
    """The part of the fitted model that a query needs. It raises as `rebuild` does."""
    embedder = BlendEmbedder().restore({key: array for key, array in state.items() if "/" not in key})
    embedder.views_ = {
        name: _view(name, saved, trust, light=True).restore(under(f"{name}/", state))
        for name, saved in blueprint["views"].items()
    }
    return embedder


def column_names(blueprint: Mapping[str, Any], state: Arrays, name: str) -> list[str]:
    """What the dimensions of one view mean, if it is ours and they mean anything. Others' code is not imported."""
    saved = blueprint["views"][name]
    return _view(name, saved, (), light=True).restore(state).column_names() if saved["kind"] in EMBEDDERS else []


def _view(name: str, saved: Mapping[str, Any], trust: Trust, light: bool = False) -> Embedder:
    light = light and saved["kind"] in EMBEDDERS
    view_class: Any = import_class(EMBEDDERS[saved["kind"]]) if light else _view_class(name, saved["kind"], trust)
    if view_class.feature_version != saved["feature_version"]:
        raise Story2VecError(
            f"the {name} view was trained on version {saved['feature_version']} of its features, and "
            f"{saved['kind']} now has version {view_class.feature_version}. Train the model again."
        )
    if light:
        embedder = view_class()
        vars(embedder).update({key: value for key, value in saved["parameters"].items() if not hasattr(embedder, key)})
        return embedder
    try:
        return view_class(**saved["parameters"])
    except TypeError as error:
        raise Story2VecError(f"{saved['kind']} no longer takes the saved parameters: {error}") from error


def kind_of(view: "View") -> str:
    """`module.Class`. Ours go by their public names, which stay when their modules move."""
    name = type(view).__qualname__
    is_ours = name in story2vec.__all__ and getattr(story2vec, name) is type(view)
    return f"{'story2vec' if is_ours else type(view).__module__}.{name}"


def parameters_of(view: "View") -> dict[str, Any]:
    """The view's parameters as JSON holds them."""

    def plain(value: Any) -> Any:
        if isinstance(value, PathLike):
            return fspath(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        raise Story2VecError(
            f"{type(view).__name__} cannot be saved with {value!r} as a parameter. Use numbers, text, lists and dicts."
        )

    return json.loads(json.dumps(view.get_params(deep=False), default=plain))


def _view_class(name: str, kind: str, trust: Trust) -> type[Embedder]:
    module, _, class_name = kind.rpartition(".")
    given = {f"{item.__module__}.{item.__qualname__}": item for item in trust if isinstance(item, type)}
    if module == "story2vec" and class_name in story2vec.__all__:
        found = getattr(story2vec, class_name)
    elif kind in given:
        found = given[kind]
    elif module in trust or kind in trust:
        found = import_class(kind)
    else:
        raise Story2VecError(
            f"an unseen script needs the code of the {name} view, {kind}, which is not part of story2vec. "
            f"If you trust it, add --trust {module}, or in Python load the model with trust={module!r}."
        )
    if not (isinstance(found, type) and issubclass(found, Embedder)):
        raise Story2VecError(f"the model names {kind} as its {name} view, which is no view.")
    return found
