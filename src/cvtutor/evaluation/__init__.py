"""Scores, intervals and tests for training procedures and for fitted models."""
