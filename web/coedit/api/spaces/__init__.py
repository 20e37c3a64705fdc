"""The routes of spaces."""
