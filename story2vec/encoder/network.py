"""The graph network, in PyTorch Geometric."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch_geometric.nn import MessagePassing
from torch_geometric.utils import softmax

INPUTS = ("place", "mentions", "words", "story", "edge_index", "ties", "edge_words")
OUTPUTS = ("parts", "identity", "liking")
HEADS = 4
RIVALRY, RIVALRY_STEPS = 2.0, 4
"""The initial penalty on sharing a part, and the number of mean-field steps."""


class RelationConv(MessagePassing):
    r"""Attention over what each other character is to this one.

    .. math::
        r_{ji} = \mathrm{ReLU}(W_1 x_j + W_2 x_i + e_{ji}), \quad
        x'_i = x_i + \mathrm{MLP}\Big(x_i \,\Vert\, \sum_j \mathrm{softmax}_j(a^\top r_{ji})\, r_{ji}\Big)

    Each head has its own :math:`a` and its own slice of :math:`r`. The relation :math:`r_{ji}` is the next layer's
    edge, so "talks fondly to the lead" can build on "is the lead".
    """

    def __init__(self, width: int, edge_width: int, dropout: float) -> None:
        super().__init__(aggr="sum")
        self.norm = nn.LayerNorm(width)
        self.ends = nn.Linear(width, 2 * edge_width)
        self.edge = nn.Linear(edge_width, edge_width)
        self.attention = nn.Linear(edge_width, HEADS)
        self.mix = nn.Sequential(
            nn.Linear(width + edge_width, width), nn.ReLU(), nn.Dropout(dropout), nn.Linear(width, width)
        )

    def forward(self, x: Tensor, edge_index: Tensor, edge: Tensor) -> tuple[Tensor, Tensor]:
        normalised = self.norm(x)
        source, target = self.ends(normalised).chunk(2, dim=1)
        relation = (source.index_select(0, edge_index[0]) + target.index_select(0, edge_index[1]) + edge).relu()
        heard = self.propagate(edge_index, x=x, relation=relation)
        return x + self.mix(torch.cat([normalised, heard], dim=1)), edge + self.edge(relation)

    def message(self, x_i: Tensor, relation: Tensor, index: Tensor, size_i: int) -> Tensor:
        weights = softmax(self.attention(relation), index, num_nodes=size_i)
        return (relation.unflatten(1, (HEADS, -1)) * weights.unsqueeze(2)).flatten(1)


class RivalryConv(MessagePassing):
    r"""Characters compete for parts, since a story has few of each. Attention takes means, and so cannot count.

    .. math::
        z^{(t+1)}_i = z_i + W \sum_{j \ne i} \mathrm{softmax}(z^{(t)}_j)

    These are the mean-field steps of a conditional random field, with :math:`W` starting as a penalty on sharing.
    """

    def __init__(self, parts: int) -> None:
        super().__init__(aggr="sum")
        self.weight = nn.Parameter(-RIVALRY * torch.eye(parts, parts + 1))

    def forward(self, logits: Tensor, edge_index: Tensor) -> Tensor:
        settled = logits
        for _ in range(RIVALRY_STEPS):
            step = logits + self.propagate(edge_index, x=settled.softmax(1)[:, :-1]) @ self.weight
            settled = (settled + step) / 2  # Full steps would oscillate.
        return settled


class CharacterNet(nn.Module):
    """From a cast's graph to each character's parts and identity, and to how each ordered pair get on.

    Args:
        sizes: The number of features in each of `INPUTS`.
        parts: How many parts there are. One more output stands for having none.
        width: The length of a character's hidden state. An edge's is half as long.
        layers: Rounds of message passing. With none, each character is judged alone.
        dimensions: The length of the identity vector.
        dropout: The share of hidden values that training drops.
        word_dropout: The same for the words' coordinates, which are many and would be learned by heart.
    """

    def __init__(
        self,
        sizes: Mapping[str, int],
        parts: int,
        *,
        width: int,
        layers: int,
        dimensions: int,
        dropout: float,
        word_dropout: float,
    ) -> None:
        super().__init__()
        traits, edge_width = sizes["place"] + sizes["mentions"], width // (2 * HEADS) * HEADS
        self.drop, self.drop_words = nn.Dropout(dropout), nn.Dropout(word_dropout)
        self.traits = nn.Linear(traits + sizes["story"], width)
        self.words = nn.Linear(sizes["words"], width, bias=False)
        self.edge = nn.Linear(sizes["ties"] + sizes["edge_words"], edge_width)
        self.convs = nn.ModuleList(RelationConv(width, edge_width, dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.parts = nn.Linear(width, parts + 1)
        self.rivalry = RivalryConv(parts) if layers and parts else None
        self.voice = nn.Linear(sizes["words"], dimensions, bias=False)
        self.identity = nn.Linear(width, dimensions)
        self.pair = nn.Linear(width, edge_width)
        self.liking = nn.Linear(edge_width, 1)
        nn.init.zeros_(self.words.weight)

    def forward(
        self,
        place: Tensor,
        mentions: Tensor,
        words: Tensor,
        story: Tensor,
        edge_index: Tensor,
        ties: Tensor,
        edge_words: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Logits (characters, parts + 1), unit vectors (characters, dimensions), and log-odds of liking (edges,)."""
        words = self.drop_words(words)
        x = self.traits(torch.cat([place, mentions, self.drop_words(story)], dim=1)) + self.words(words) / 4
        x, edge = self.drop(x), self.edge(torch.cat([ties, edge_words], dim=1))
        for conv in self.convs:
            x, edge = conv(x, edge_index, edge)
        x = self.drop(self.norm(x))
        identity = nn.functional.normalize(self.voice(words) + self.identity(x), dim=1)
        ends = self.pair(x)
        pair = edge + ends.index_select(0, edge_index[0]) + ends.index_select(0, edge_index[1])
        logits = self.rivalry(self.parts(x), edge_index) if self.rivalry else self.parts(x)
        return logits, identity, self.liking(pair.relu()).squeeze(1)
