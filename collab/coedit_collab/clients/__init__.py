"""The connections of a room, and the protocols that they speak."""
