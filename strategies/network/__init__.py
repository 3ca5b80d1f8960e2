"""The neural network that plays: its inputs, its weights and their file, and `master`."""
