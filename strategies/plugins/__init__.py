"""Users' strategy files: loading them, fingerprinting them and explaining their errors."""
