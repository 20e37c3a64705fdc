"""What a search index holds of a text, what a query asks of it, and what a result shows."""
