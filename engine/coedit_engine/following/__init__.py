"""Puts marks back on their words when those are deleted and come back as new text."""
