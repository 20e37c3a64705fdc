"""The search index. All of it is derived, so a backup leaves it out."""
