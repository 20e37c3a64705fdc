"""All of deploy/ that can be checked with no container engine. nginx is in tests/collab/cluster."""

import json
import os
import re
import shutil
import sys

import pytest
import yaml

from coedit.settings import Settings
from tests.support.documents import ok, refused
from tests.support.paths import ROOT
from tests.support.postgres import PASSWORD
from tests.support.server import ServerProcess
from tests.web.operators.tools import DEPLOY, OPERATOR, passes, program, run, scrape

SECRETS = {"COEDIT_API_KEY": "key", "COEDIT_OPERATOR_TOKEN": "token", "POSTGRES_PASSWORD": PASSWORD}


def compose(name, folder, secrets=SECRETS):
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in secrets.items()))
    command = (program("docker-compose", "docker-compose"), "--env-file", folder / ".env")
    return run(*command, "-f", DEPLOY / name, "config")


def as_settings(variables):
    ours = {name: value for name, value in variables.items() if name.startswith("COEDIT_")}
    return {name.removeprefix("COEDIT_").lower(): value for name, value in ours.items() if value}


@pytest.mark.parametrize(("name", "servers"), [("compose.yaml", 1), ("compose.replicas.yaml", 2)])
def test_a_compose_file_is_valid_and_gives_real_settings(name, servers, tmp_path):
    accounts = {"COEDIT_ACCOUNTS": "true", "COEDIT_OIDC_ISSUER": "https://login.example.org"}
    accounts |= {
        f"COEDIT_OIDC_{part}": "some" for part in ("CLIENT_ID", "CLIENT_SECRET", "DOMAINS")
    }
    status, output = compose(name, tmp_path, SECRETS | accounts)
    assert status == 0, output
    services = yaml.safe_load(output)["services"]
    ours = {name: service for name, service in services.items() if "build" in service}
    assert len(ours) == servers
    for service in ours.values():
        assert (ROOT / service["build"]["dockerfile"]).is_file()
        assert Settings(**as_settings(service["environment"])).api_key == "key"
        assert accounts.items() <= service["environment"].items()
    if servers > 1:
        assert re.findall(r"server (\S+):4000", (DEPLOY / "nginx.conf").read_text()) == list(ours)


def test_compose_does_not_start_without_its_secrets(tmp_path):
    status, output = compose("compose.yaml", tmp_path, {})
    assert status != 0
    assert "set it in deploy/.env" in output


def test_systemd_has_nothing_to_say_against_the_unit(tmp_path):
    def verify(text):
        unit = tmp_path / "coedit.service"
        unit.write_text(text.replace("/opt/coedit", sys.prefix))
        output = run(program("systemd-analyze", "systemd"), "verify", "--man=no", unit)[1]
        return [line for line in output.splitlines() if unit.name in line]

    shipped = (DEPLOY / "coedit.service").read_text()
    assert verify(shipped) == []
    assert verify(shipped.replace("ProtectHome", "ProtectHouse")) != []


REFUSED_SIGN_INS = 'coedit_refused_sign_ins_total{cause="%s"}'
# For each alert: a series, its values by the minute when all is well, and when it is not.
ALERTS = [
    ("CoeditDown", 'up{job="coedit"}', "1x18 0 1", "0x20"),
    ("CoeditStoreUnavailable", "coedit_ready", "1x19 0", "0x20"),
    (
        "CoeditStoreUnavailable",
        'coedit_refusals_total{code="STORE_UNAVAILABLE"}',
        "0x19 9",
        "0+5x20",
    ),
    ("CoeditStoreFull", "coedit_store_full", "0x19 1", "1x20"),
    ("CoeditOpenFiles", "coedit_connection_usage_ratio", "0.8x20", "1x20"),
    ("CoeditDocumentDamaged", "coedit_damaged_rooms", "0x20", "0x10 1 0x9"),
    ("CoeditWritesBlocked", "coedit_blocked_rooms", "0x19 1", "1x20"),
    ("CoeditSlowCommits", 'coedit_commit_seconds_bucket{le="0.25"}', "0+100x20", "0+50x20"),
    ("CoeditStaleWrites", "coedit_stale_writes_total", "0x18 50 50", "0+1x20"),
    ("CoeditPasswordGuessing", REFUSED_SIGN_INS % "wrong-password", "0+2x20", "0+10x20"),
    ("CoeditSingleSignOnFailing", REFUSED_SIGN_INS % "sso-unavailable", "0x18 1 1", "0+1x20"),
    ("CoeditErrorsLogged", 'coedit_log_lines_total{level="error"}', "0x20", "0x18 1 1"),
]


def test_each_alert_fires_on_its_trouble_and_not_without(tmp_path):
    commits = [
        {"series": f'coedit_commit_seconds_bucket{{le="{bound}"}}', "values": "0+100x20"}
        for bound in ("5", "+Inf")
    ]
    tests = [
        {
            "interval": "1m",
            "input_series": [{"series": series, "values": values}, *commits * ("bucket" in series)],
            "promql_expr_test": [
                {
                    "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
                    "eval_time": "20m",
                    "exp_samples": [{"labels": f'{{alertname="{name}"}}', "value": 1}] * fires,
                }
            ],
        }
        for name, series, *cases in ALERTS
        for fires, values in enumerate(cases)
    ]
    for test in tests:  # these end readiness too, and that must not blame the store's reach
        if re.search("CoeditStoreFull|CoeditOpenFiles", str(test)):
            test["input_series"].append({"series": "coedit_ready", "values": "0x20"})
    rules, cases = DEPLOY / "alerts.yaml", tmp_path / "cases.json"
    cases.write_text(json.dumps({"rule_files": [str(rules)], "tests": tests}))
    passes(program("promtool", "prometheus"), "test", "rules", cases)
    assert set(re.findall(r"alert: (\w+)", rules.read_text())) == {alert[0] for alert in ALERTS}


async def test_the_alerts_use_metrics_that_are_served_and_those_are_well_formed(server):
    rules, samples = (DEPLOY / "alerts.yaml").read_text(), await scrape(server)
    assert set(re.findall(r"coedit_\w+", rules)) <= {name.partition("{")[0] for name in samples}
    for code in re.search(r'code=~"(.*?)"', rules)[1].split("|"):
        assert f"coedit_refusals_total{{{code}}}" in samples
    served = (await server.http.get("/metrics", headers=OPERATOR)).text
    passes(program("promtool", "prometheus"), "check", "metrics", input=served)


def copy_build_context(target):
    """What .dockerignore lets through."""
    rules = (ROOT / ".dockerignore").read_text().splitlines()
    left_out = [rule.rpartition("/")[2] for rule in rules if "/" in rule and rule[0] not in "!#"]
    target.mkdir()
    for name in (rule[1:] for rule in rules if rule.startswith("!")):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns(*left_out))
        else:
            shutil.copy(ROOT / name, target)


@pytest.mark.timeout(600)
async def test_the_images_commands_install_a_server_that_starts_and_is_healthy(
    tmp_path, database, monkeypatch
):
    program("uv", "uv")
    prefix = str(tmp_path / "opt")
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "").replace("/opt/coedit", prefix)

    def last(instruction):
        return re.findall(rf"^{instruction} (.*)", text, re.MULTILINE)[-1]

    copy_build_context(source := tmp_path / "source")
    install = re.search(r"^RUN (uv venv .*)", text, re.MULTILINE)[1]
    passes("sh", "-c", install, cwd=source, env=os.environ | {"UV_PYTHON": sys.executable})
    shutil.rmtree(source)
    assert int(last("USER")) != 0

    image = dict(pair.split("=") for pair in last("ENV").split())
    monkeypatch.setenv("PATH", image["PATH"].replace("$PATH", os.defpath))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # As in the compose file, the password is apart from the address.
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    here = {"host": "127.0.0.1", "port": 0, "data": tmp_path / "data", "api_key": "key"}
    here["database"] = database.replace(f":{PASSWORD}", "")
    assert json.loads(last("CMD")) == ["serve"]
    entrypoint = json.loads(last("ENTRYPOINT"))
    with ServerProcess(command=entrypoint, **as_settings(image) | here) as server:
        refused(await server.http.post("/documents", json={"markdown": ""}), 401, "UNAUTHORIZED")
        made = ok(await server.http.post("/documents?token=key", json={"markdown": ""}))
        page = await server.http.get(made["tokenUrl"], headers={"Accept": "text/html"})
        script = re.search(r'<script[^>]* src="([^"]+)"', page.text)[1]
        assert (await server.http.get(page.url.join(script))).status_code == 200

        monkeypatch.setenv("COEDIT_PORT", str(server.settings["port"]))
        health_check = json.loads(last("HEALTHCHECK").partition("CMD")[2])
        passes(*health_check)
    assert run(*health_check)[0] == 1
