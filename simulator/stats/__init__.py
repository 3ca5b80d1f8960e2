"""From integer sums over deals to estimates with intervals."""
