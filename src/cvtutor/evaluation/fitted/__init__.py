"""Scores, intervals and paired comparisons for fitted models, from their held-out predictions."""
