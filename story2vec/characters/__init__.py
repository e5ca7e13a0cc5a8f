"""Studies of one cast: parties, sentiment, who likes whom, and who is speaking."""
