"""`coedit mcp`."""

import click

commands: list[click.Command] = []
