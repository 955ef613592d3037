"""What `validate` asks of a font."""
