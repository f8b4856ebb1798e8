"""Batched model fitting, and statistics across data sets, for any study to use."""
