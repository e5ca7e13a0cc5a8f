"""Models against human ratings, and extraction methods against each other."""
