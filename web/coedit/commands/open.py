"""`coedit open`."""

import click

commands: list[click.Command] = []
