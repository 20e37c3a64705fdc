"""Storage. Both databases take the same SQL, so a backend only supplies `Database`."""
