"""Keeps a whole folder in step with a space. Each file is synced as one opened alone is."""
