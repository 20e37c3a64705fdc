"""What every route stands on: connections, requests, replies and their limits."""
