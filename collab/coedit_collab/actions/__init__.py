"""What a request can do to a document."""
