"""Character networks: extraction from scripts, metrics and exports."""

from story2vec.networks.extraction import AUTOMATIC, DEFAULT_METHOD, METHODS, extract_network
from story2vec.networks.network import CharacterNetwork

__all__ = ["AUTOMATIC", "DEFAULT_METHOD", "METHODS", "CharacterNetwork", "extract_network"]
