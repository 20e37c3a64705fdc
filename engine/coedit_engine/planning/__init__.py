"""Turns a batch of ops into edits and marks, on plain strings. Start at `plan.py`."""
