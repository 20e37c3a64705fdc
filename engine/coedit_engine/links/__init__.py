"""The links between a space's documents: where they are, where they lead, and mending them."""
