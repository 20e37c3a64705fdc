"""What is derived from a space's documents: search, backlinks, and the links that a move breaks."""
