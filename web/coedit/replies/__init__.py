"""The shape of every reply, under its wire names. OpenAPI and the client both use these.

They are `TypedDict`s, so they cost a reply nothing. A later server may send more fields.
"""
