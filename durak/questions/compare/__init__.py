"""What a change of rules does, measured on the same shuffles."""
