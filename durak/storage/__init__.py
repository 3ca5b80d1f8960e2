"""A stored run on disk: its format, its folder, and the files in it that are ours."""
