"""Trained vectors with their titles: queries, saving and loading."""
