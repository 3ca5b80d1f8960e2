"""A player that learns: its inputs, its network, training, the weights file and `master`."""
