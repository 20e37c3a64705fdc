"""The `coedit` command."""

import click

from coedit.commands.serve import serve


@click.group(commands=[serve], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="coedit")
def main() -> None:
    """People and AI agents write one markdown document live."""
