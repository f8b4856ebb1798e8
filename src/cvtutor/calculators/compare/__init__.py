"""Reading procedures' scores by split from a file or pasted text, and comparing them.

`scores.parse_scores` does the reading in this order: `pasted` or `cvtutor.tables` makes a table,
`reshape` gives it a row for each split, `roles` decides what each column holds, and `folds` finds
the design. `compare` then runs the tests, and `wording` writes the answer.
"""
