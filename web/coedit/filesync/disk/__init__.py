"""The file on disk, and the ways to write it."""
