"""`score`: one fitted model's score on held-out rows, from Python or from a file of predictions."""
