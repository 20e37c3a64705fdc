"""Storage, and all of the SQL. Callers commit `changes` and read by `queries`."""
