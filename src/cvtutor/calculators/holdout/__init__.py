"""`holdout`: how many held-out rows it takes to score one fitted model."""
