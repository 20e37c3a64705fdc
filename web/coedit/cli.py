"""The `coedit` command."""

import click

from coedit.commands import admin, agent, backup, mcp, open, review, serve

_COMMANDS = [
    *(serve.serve, open.open_file, mcp.mcp, agent.agent),
    *(review.review, review.comments, review.reply),
    *(backup.backup, backup.restore, backup.check, admin.admin),
]


@click.group(commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="coedit")
def main() -> None:
    """People and AI agents write one markdown document live."""
