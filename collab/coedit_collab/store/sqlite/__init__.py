"""SQLite: one server process on one folder. Start at `database.py`."""
