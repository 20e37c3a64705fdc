"""All that exists only for Proof's clients."""
