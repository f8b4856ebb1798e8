"""What the studies of simulated data share. `spec` and `models` do not import numpy."""
