"""Tracked changes: edits that are in the text, with the words that they replaced."""
