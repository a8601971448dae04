"""From tracks alone: the venue, the pitch, the periods or drills, and who was on when."""
