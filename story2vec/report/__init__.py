"""Plots and the explorer page."""
