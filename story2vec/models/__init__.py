"""Estimators that turn stories into vectors."""
