"""Who likes whom: by conduct (the default), by the published Markov logic rules, or by random indexing."""

from story2vec.characters.relations.labels import LabelledStory, read_labels
from story2vec.characters.relations.lexicon import read_lexicon
from story2vec.characters.relations.model import RelationModel, find_relations
from story2vec.characters.relations.results import Moment, Relation, Relations

__all__ = [
    "LabelledStory",
    "Moment",
    "Relation",
    "RelationModel",
    "Relations",
    "find_relations",
    "read_labels",
    "read_lexicon",
]
