"""What only the command does: printing, replays, the starter file and the catalogues."""
