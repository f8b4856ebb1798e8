"""The logic of the projected view, and a made-up class for rehearsing with it."""
