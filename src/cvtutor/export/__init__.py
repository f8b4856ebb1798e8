"""Answers and results in forms that leave the program: a recap, a command line, a CSV."""
