"""Backups: one file format for both stores. docs/operating.md describes it."""
