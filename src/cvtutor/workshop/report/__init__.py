"""Reading the hand-ins, computing the totals, and writing the report."""
