"""MCP. Its tools are clients of the HTTP routes, so they have no write path of their own."""
