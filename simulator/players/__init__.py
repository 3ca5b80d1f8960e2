"""What a strategy is, how the engine calls it, and what it did."""
