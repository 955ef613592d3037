"""Stroke geometry, without learning."""
