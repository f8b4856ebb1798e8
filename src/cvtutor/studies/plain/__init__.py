"""Each study as a plain script: shown to learners, and the oracle for tests and benchmarks."""
