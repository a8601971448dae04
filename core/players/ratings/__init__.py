"""How well each player played: PlayeRank from events, and ratings from tags and from vests."""
