"""`coedit backup`."""

import click

commands: list[click.Command] = []
