"""A workshop is a folder: learners write hand-ins into it, and the instructor reads them.

`folder` and `permissions` lay it out, `joining` is the learner's side, and `hold` is shared by
both. On the instructor's side `hand_ins` reads the files, `room` adds them up, and `summary`,
`markdown` and `data` write the room down.
"""
