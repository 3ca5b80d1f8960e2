"""Users' strategy files: loading them, compiling them, and telling when they have changed."""
