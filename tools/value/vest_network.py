"""The vest model: a set network for each second, then convolutions over the seconds."""

from typing import Any

import torch
from torch import nn
from torch.nn.functional import silu

from tools.value.fitting import perceptron

UNITS = (1, 30, 20, 2.5, 2.5, 1.2, 1.2, 2, 2)
"""Of the columns of `describe_play`."""


def team_mean(values: Any, present: Any) -> Any:
    return (values * present).sum(-2, keepdim=True) / present.sum(-2, keepdim=True).clamp(min=1)


def pooled(players: Any, present: Any) -> Any:
    """The mean and the maximum over those present, for values above -1."""
    return torch.cat([team_mean(players, present), ((players + 1) * present).amax(-2, keepdim=True) - 1], -1)


class TeamLayer(nn.Module):
    """Tells each player what the team is doing, in a way that no order or number of players changes."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.own, self.team = nn.Linear(width, width), nn.Linear(2 * width, width)

    def forward(self, players: Any, present: Any) -> Any:
        return players + silu(self.own(players) + self.team(pooled(players, present)))


class OverTime(nn.Module):
    """Dilated convolutions over (rows, seconds, width), which see only the past unless given `hindsight`."""

    def __init__(self, width: int, reaches: tuple[int, ...], *, hindsight: bool) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Conv1d(width, width, 3, dilation=reach, padding=reach if hindsight else 2 * reach)
            for reach in reaches
        )
        self.dropout = nn.Dropout(0.15)

    def forward(self, seconds: Any) -> Any:
        seconds = seconds.transpose(1, 2)
        for layer in self.layers:
            seconds = seconds + silu(layer(self.dropout(seconds)))[..., : seconds.shape[-1]]
        return seconds.transpose(1, 2)


class VestNetwork(nn.Module):
    def __init__(self, width: int = 48) -> None:
        super().__init__()
        self.player = nn.Linear(20, width)
        self.layers = nn.ModuleList(TeamLayer(width) for _ in range(2))
        self.team = perceptron(2 * width, 2 * width, width)
        self.past = OverTime(width, (1, 2), hindsight=False)
        self.around = OverTime(width, (1, 2, 4, 8), hindsight=True)
        self.danger, self.state = nn.Linear(width, 5), nn.Linear(width, 4)
        self.danger.bias.data = torch.tensor([-5.0, -5, -3.5, -3.5, 0])
        self.holder = nn.Linear(width, width)
        self.dead_ball = nn.Parameter(torch.tensor(-1.0))
        """Logit of what is left of a chance while the ball is dead."""
        self.register_buffer("units", torch.tensor(UNITS))
        self.register_buffer("goal_shift", torch.zeros(()))

    def encode(self, play: Any) -> tuple[Any, Any]:
        """Each player and each team, from (teams, players, columns)."""
        present, own = play[..., :1], (play / self.units)[..., 1:]
        relative = own - team_mean(own, present)
        offset = relative[..., :2] / (team_mean(relative[..., :2] ** 2, present) + 0.02).sqrt()
        speed = own[..., 2:4].norm(dim=-1, keepdim=True)
        crowd = present.sum(-2, keepdim=True).clamp(max=10).expand_as(present) / 10
        players = silu(self.player(torch.cat([own, relative, offset, speed, crowd], -1)))
        for layer in self.layers:
            players = layer(players, present)
        return players, (self.team(pooled(players, present)) * present.amax(-2, keepdim=True))[..., 0, :]

    def locate(self, play: Any, players: Any, around: Any) -> Any:
        """Logits of possession and of play, then the ball: beside whoever seems nearest to it."""
        state = self.state(around)
        nearness = (players * self.holder(around)[..., None, :]).mean(-1, keepdim=True) * 4
        weights = (nearness - 50 * (1 - play[..., :1])).softmax(-2)
        return torch.cat([state[..., :2], (weights * play[..., 1:3]).sum(-2) + 10 * state[..., 2:]], -1)

    def in_play_share(self, danger: Any) -> Any:
        """What the causal guess at whether the ball is live leaves of a chance."""
        return torch.lerp(self.dead_ball.sigmoid(), torch.ones(()), danger[..., 4:].sigmoid())

    def chances(self, danger: Any) -> Any:
        """Of a goal and of a shot, for and against, if the ball is live.

        Goals are too few to learn, so their logit is the mean of a shot's and of the value that the ball
        goes on to reach, shifted to the rate of goals.
        """
        goals = (danger[..., :2] + danger[..., 2:4]) / 2 + self.goal_shift
        return torch.cat([goals, danger[..., 2:4]], -1).sigmoid()

    def forward(self, play: Any) -> Any:
        """(rows, seconds, `Output`)"""
        players, teams = self.encode(play)
        danger, state = self.danger(self.past(teams)), self.locate(play, players, self.around(teams))
        chances = self.chances(danger) * self.in_play_share(danger)
        return torch.cat([chances, state[..., :2].sigmoid(), state[..., 2:]], -1)
