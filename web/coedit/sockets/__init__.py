"""Carries frames between a WebSocket and the hub: in plain ASGI, or directly under our server."""
