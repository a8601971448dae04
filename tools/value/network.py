"""The crystal-graph network (Xie and Grossman 2018), which adds to what the ball alone is worth."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import Dropout, Linear, Module, ModuleList
from torch.nn.functional import silu

from tools.value.fitting import tensor
from tools.value.scoring import Scaling
from touchline.core.value.features import PRIOR_UNIT, USUAL_LOGITS
from touchline.core.value.graphs import Graphs

WIDTH, LAYERS = 12, 2
SHARING = [[0.1, 0.0, 0.0], [0.4, 1.0, 0.0], [1.0, 1.0, 1.0]]
"""From each head to each logit. Goals are too few to learn from, so theirs comes mostly from the others."""


class CrystalConvolution(Module):
    """x_i + the sum over neighbours j of sigmoid(z W_f) * g(z W_s), where z = (x_i, x_j, e_ij)."""

    def __init__(self, edge_features: int) -> None:
        super().__init__()
        self.gate, self.message = (
            ModuleList([Linear(WIDTH, WIDTH), Linear(WIDTH, WIDTH), Linear(edge_features, WIDTH, bias=False)])
            for _ in range(2)
        )

    def forward(self, nodes: Any, edges: Any, weights: Any) -> Any:
        gate, message = (
            link(edges) + own(nodes)[:, :, None] + other(nodes)[:, None]
            for own, other, link in (self.gate, self.message)
        )
        return nodes + (weights[:, :, None] @ (gate.sigmoid() * message.relu()))[:, :, 0]


class GraphNetwork(Module):
    """Gives the logits of a goal, of a shot, and of the value that the ball goes on to reach."""

    def __init__(self, like: Graphs) -> None:
        super().__init__()
        whole = like.whole.shape[-1]
        self.embed = Linear(like.nodes.shape[-1], WIDTH)
        self.layers = ModuleList(CrystalConvolution(like.edges.shape[-1]) for _ in range(LAYERS))
        self.hidden, self.dropout = Linear(3 * WIDTH + whole, 32), Dropout(0.2)
        self.heads, self.direct = Linear(32, 3, bias=False), Linear(whole, 3)
        torch.nn.init.zeros_(self.heads.weight)
        torch.nn.init.zeros_(self.direct.weight)
        self.register_buffer("mean", tensor(like.whole.mean(axis=0)))
        self.register_buffer("spread", tensor(like.whole.std(axis=0) + 0.01))
        self.register_buffer("sharing", tensor(SHARING))
        self.register_buffer("usual", tensor(USUAL_LOGITS))

    def forward(self, nodes: Any, edges: Any, adjacency: Any, whole: Any) -> Any:
        degree = adjacency.sum(2, keepdim=True)
        present, weights = degree.clamp(max=1), 3 * adjacency / degree.clamp(min=1)
        state = silu(self.embed(nodes))
        for layer in self.layers:
            state = layer(state, edges, weights)
        mean = (state * present).sum(1) / present.sum(1).clamp(min=1)
        pooled = torch.cat([state[:, 0], mean, (state * present - 9 * (1 - present)).amax(1)], 1)
        hidden = silu(self.hidden(torch.cat([self.dropout(pooled), (whole - self.mean) / self.spread], 1)))
        return self.without_graph(whole) + self.heads(self.dropout(hidden)) @ self.sharing

    def without_graph(self, whole: Any) -> Any:
        """The ball's value, and a linear correction from the global features."""
        prior = whole[:, :2] * PRIOR_UNIT + self.usual
        return (
            torch.cat([prior, prior[:, 1:]], 1)
            + self.direct((whole - self.mean) / self.spread) @ self.sharing
        )


class Calibrated(Module):
    """The chances of a goal and of a shot, from the mean logits of several networks."""

    def __init__(self, members: Sequence[Any], scalings: Sequence[Scaling]) -> None:
        super().__init__()
        self.members = ModuleList(members)
        self.register_buffer("scalings", tensor(scalings).T)

    def forward(self, nodes: Any, edges: Any, adjacency: Any, whole: Any) -> Any:
        logits = torch.stack([member(nodes, edges, adjacency, whole) for member in self.members]).mean(0)
        return (logits[:, :2] / self.scalings[0] + self.scalings[1]).sigmoid()
