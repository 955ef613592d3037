"""The sheet that people print and fill in. Imports no torch."""
