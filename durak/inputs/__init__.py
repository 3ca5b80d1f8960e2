"""From what users type to settled values: options, study files, the grid and the seating."""
