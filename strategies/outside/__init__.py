"""Bots that we can neither compile nor look into: programs in any language, and policies."""
