"""Ridge and logistic regression, fitted to many subsets of one table at once."""
