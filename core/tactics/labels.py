"""The twelve roles."""

ROLE_NAMES = {
    "GK": "goalkeeper",
    "CB": "centre back",
    "LB": "left back",
    "RB": "right back",
    "CDM": "defensive midfield",
    "CM": "central midfield",
    "CAM": "attacking midfield",
    "LM": "left midfield",
    "RM": "right midfield",
    "LW": "left wing",
    "RW": "right wing",
    "ST": "striker",
}
ROLES = tuple(ROLE_NAMES)
KEEPER, NO_ROLE = ROLES.index("GK"), -1

GROUP = {role: role for role in ROLES} | {"CDM": "CM", "CAM": "CM", "LM": "LW", "RM": "RW"}
"""Roles that coaches and data providers name interchangeably share a group."""

LINES = ("defence", "midfield", "attack")
USUAL_LINE = dict.fromkeys(ROLES[1:], 1) | {"CB": 0, "LB": 0, "RB": 0, "LW": 2, "RW": 2, "ST": 2}
"""For a role that no formation places."""
