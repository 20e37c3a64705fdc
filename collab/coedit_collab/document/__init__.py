"""One document in memory: its state, a batch of changes to it, and views of it."""
