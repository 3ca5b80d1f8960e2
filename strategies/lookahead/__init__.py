"""Playing moves out: by sampling the hidden cards, or exactly."""
