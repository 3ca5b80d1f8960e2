"""Training a network: self-play, the optimiser and the curriculum."""
