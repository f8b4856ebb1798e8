"""A workshop is a folder: learners write hand-ins into it, and the instructor reads them.

`folder` lays it out, `learner` joins and hands in, `report` computes the totals, `watch`
decides what the room sees, and `doctor` checks that a workshop will run.
"""
