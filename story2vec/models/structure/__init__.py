"""Vectors of stories, characters and scenes from who talks to whom, and nothing else."""
