"""Users' measures, which are loaded and compiled as their strategies are."""
