"""What a hub tells the operator, and those who listen to it."""
