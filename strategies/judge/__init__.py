"""The one evaluation behind advice, hints and the reviews of moves."""
