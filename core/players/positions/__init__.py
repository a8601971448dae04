"""Which of the twelve positions suit a player, from her skills, and what follows for a squad."""
