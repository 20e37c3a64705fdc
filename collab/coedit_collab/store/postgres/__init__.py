"""PostgreSQL: any number of servers on one database. Start at `database.py`."""
