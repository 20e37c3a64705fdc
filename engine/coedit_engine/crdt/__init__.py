"""The Yjs side of a document. Offsets here are UTF-16 units."""
