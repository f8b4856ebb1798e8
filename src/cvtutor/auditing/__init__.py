"""An audit in words, for the command, for Python and for the lesson."""
