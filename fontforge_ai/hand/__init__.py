"""From samples to glyphs in the same hand."""
