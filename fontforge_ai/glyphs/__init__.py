"""Glyph pictures from any source, brought to one frame."""
