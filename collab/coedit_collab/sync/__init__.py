"""Takes a socket from its first frame to its rooms."""
