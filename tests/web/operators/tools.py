"""What an operator runs."""

import os
import shutil
import subprocess

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.paths import ROOT

DEPLOY = ROOT / "deploy"
OPERATOR_TOKEN = "operator-secret"
OPERATOR = {"Authorization": f"Bearer {OPERATOR_TOKEN}"}


def program(name, package):
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if found is None:
        pytest.skip(f"No {name}: install {package}.")
    return found


def run(*command, **options):
    """The exit status, and all that it printed."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
    return done.returncode, done.stdout


def passes(*command, **options):
    status, output = run(*command, **options)
    assert status == 0, output
    return output


async def scrape(server):
    """Each sample by its name, with the value of its one label in braces if it has one."""
    reply = await server.http.get("/metrics", headers=OPERATOR)
    return {
        sample.name + "".join(f"{{{value}}}" for value in sample.labels.values()): sample.value
        for family in text_string_to_metric_families(reply.raise_for_status().text)
        for sample in family.samples
    }
