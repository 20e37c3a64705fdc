"""Keeps a file and a live document in step, for `coedit open`."""
