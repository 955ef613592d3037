"""The style bank and the training loop."""
