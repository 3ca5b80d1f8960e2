"""A card counter that scores its moves with tuned weights."""
