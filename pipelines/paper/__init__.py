"""The experiments of the SA-VAE paper, rerun."""
