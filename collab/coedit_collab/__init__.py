"""Rooms, the write path, access and stores. Not a public interface."""
