"""What a moment of play is worth: ball value, possession value, pressing and forecasts."""
