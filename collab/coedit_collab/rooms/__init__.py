"""Rooms and the write path. Start at `room.py`."""
