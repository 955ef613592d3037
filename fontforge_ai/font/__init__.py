"""Font files: tracing, tables, validation and proofs."""
