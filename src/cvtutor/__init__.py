"""A terminal course on what a cross-validated score estimates."""
