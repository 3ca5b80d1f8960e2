"""The `search` strategy, which judges moves by playing them out."""
