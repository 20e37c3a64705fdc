"""The operator's pages name all that the code has, and nothing that it has not."""

import re

from coedit.settings import Settings
from coedit_collab.clients.wire import Closing
from coedit_collab.store.tables import BY_RECORD
from tests.support.paths import ROOT
from tests.web.operators.tools import DEPLOY, scrape

OPERATING, RUNBOOK = (
    (ROOT / "docs" / name).read_text("utf-8") for name in ("operating.md", "runbook.md")
)
SOURCE = "\n".join(
    path.read_text("utf-8")
    for package in ("engine", "collab", "web/coedit")
    for path in (ROOT / package).rglob("*.py")
)


def rows(page, heading):
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return [line[2:].split("|") for line in section.partition("|---|\n")[2].splitlines()]


def named(page, heading):
    """What the first column of that section's table has in backticks."""
    cells = (row[0] for row in rows(page, heading) if len(row) > 1)
    return {name for cell in cells for name in re.findall(r"`(.+?)`", cell)}


def test_every_setting_is_listed_with_its_default():
    listed = {
        row[0].strip("` "): row[1].strip("` ") for row in rows(OPERATING, "Settings") if row[1:]
    }
    assert listed == {
        f"COEDIT_{name.upper()}": "" if default is None else str(default).removesuffix(".0")
        for name, field in Settings.model_fields.items()
        for default in [field.default]
    }


def test_the_runbook_has_every_log_line():
    calls = r'\.log\(\s*(?:"\w+"|level),\s*"(.+?)"|\.log_afterwards\(\s*"(.+?)"'
    assert named(RUNBOOK, "Log lines") == {"".join(found) for found in re.findall(calls, SOURCE)}


def test_the_runbook_has_every_code_reason_and_alert():
    codes = re.findall(r'(?:\bcode = |_failure\()"([A-Z_]+)"', SOURCE)
    assert named(RUNBOOK, "HTTP") == set(codes)
    assert named(RUNBOOK, "Sockets") == {closing.reason for closing in Closing}
    alerts = re.findall(r"alert: (\w+)", (DEPLOY / "alerts.yaml").read_text())
    assert named(RUNBOOK, "Alerts") == set(alerts)


async def test_every_metric_and_backup_record_is_described(server):
    samples = [name for name in await scrape(server) if not re.search("^process|_created", name)]
    served = {re.sub(r"(_bucket|_count|_sum)?(\{.*)?$", "", name) for name in samples}
    assert set(re.findall(r"`(coedit_\w+)`", OPERATING)) == served
    assert [kind for kind in BY_RECORD if f"`{kind}`" not in OPERATING] == []
