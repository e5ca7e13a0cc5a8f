"""Who sides with whom: Lotker's anchored parties, and traditional communities for comparison."""

from story2vec.characters.parties.anchored import Parties, find_parties
from story2vec.characters.parties.communities import Communities, find_communities
from story2vec.characters.parties.decisions import metric_space
from story2vec.characters.parties.frequency import frequency_graph

__all__ = ["Communities", "Parties", "find_communities", "find_parties", "frequency_graph", "metric_space"]
