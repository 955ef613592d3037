"""The defaults of `evaluate`, apart from the job so that `--help` loads nothing."""

SHOTS = (1, 4, 8, 32)
OUTPUT = "evaluation"
