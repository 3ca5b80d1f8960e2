"""Many games: ranges of deals in, integer tallies out."""
