"""Measure a model on font families that it never saw."""
