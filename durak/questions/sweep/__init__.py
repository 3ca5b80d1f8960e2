"""The fairest and most skilful of many rule sets."""
