"""Spaces: trees of documents and files, with links of their own."""
