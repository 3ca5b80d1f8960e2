"""The sizes that the engine is built for. They are kept apart so that they import without numba."""

FULL_DECK_SIZE = 52
MAX_PLAYERS = 7
MAX_STRATEGIES = 32
MAX_THREADS = 1024
MOST_WAITING_PROCESSES = 16  # Of one outside program, between their games.
MOVE_SECONDS = 10  # What an outside program has for a move, unless the user says otherwise.
DECK_SIZES = range(8, FULL_DECK_SIZE + 1, 4)
