"""Follows a page's examples as a reader would.

Each `sh` block that calls curl or sets a variable is run. A `json` block right after it shows part
of the reply, with "…" for any string. Without one, the call must succeed.
"""

import asyncio
import json
import os
import re
import shutil

import pytest

from tests.support.paths import ROOT

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```json\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
_ASSIGNMENT = re.compile(r"^([A-Z]+)=", re.MULTILINE)
# What the pages tell their reader to keep from a reply
_KEPT = {
    "SLUG": "slug",
    "SPACE": "spaceId",
    "TOKEN": "accessToken",
    "OWNER": "ownerSecret",
    "CURSOR": "eventCursor",
    "REVISION": "revision",
    "REF": "stableRef",
    "MARK": "markId",
    "CODE": "code",
    "PERSONAL": "token",
}


def read_page(path):
    return (ROOT / path).read_text("utf-8")


def blocks(page, language):
    """The code of each, and the reply that is shown after it."""
    return [(code, shown) for kind, code, shown in _BLOCK.findall(page) if kind == language]


def fits(shown, value):
    if isinstance(shown, dict):
        return all(name in value and fits(part, value[name]) for name, part in shown.items())
    if isinstance(shown, list):
        return len(shown) == len(value) and all(map(fits, shown, value))
    return isinstance(value, str) if shown == "…" else shown == value


class Reader:
    def __init__(self, server, **variables):
        if not (shutil.which("curl") and shutil.which("bash")):
            pytest.skip("The examples need curl and bash. Install them with your package manager.")
        self.server = server
        self.variables = variables

    async def run(self, code, shown):
        code = code.replace("http://127.0.0.1:4000", self.server.url)
        assert set(re.findall(r"https?://[\w.:]+", code)) <= {self.server.url}
        if names := _ASSIGNMENT.findall(code):
            values = await self._shell(code + "".join(f'echo "${name}"\n' for name in names))
            self.variables |= dict(zip(names, values.splitlines(), strict=True))
            return
        output = await self._shell(code)
        if "Accept: text/markdown" in code:
            assert output.startswith("# "), output
            return
        reply = json.loads(output, object_hook=self._keep)
        assert fits(json.loads(shown) if shown else {"success": True}, reply), f"{code}\n{output}"

    def _keep(self, fields):
        kept = {name: str(fields[key]) for name, key in _KEPT.items() if key in fields}
        if "CURSOR" in self.variables:  # it is the one from the first read
            kept.pop("CURSOR", None)
        self.variables |= kept
        return fields

    async def _shell(self, code):
        shell = await asyncio.create_subprocess_exec(
            *("bash", "-euc", code),
            env={"PATH": os.environ["PATH"], **self.variables},
            stdout=asyncio.subprocess.PIPE,
        )
        output, _ = await shell.communicate()
        assert shell.returncode == 0, code
        return output.decode()
