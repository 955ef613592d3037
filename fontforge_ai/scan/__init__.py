"""From picture files to labelled samples."""
