"""The benchmark in miniature. Nothing here judges speed."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.support.paths import ROOT
from tests.tools.bench import __main__ as command
from tests.tools.bench import search
from tests.tools.bench.results import Results, targets
from tests.tools.bench.rounds import beside_other_checkout, schedule
from tests.tools.bench.servers import KINDS, NODE_FOLDER, Server
from tests.tools.bench.tables import report, sizing
from tests.tools.bench.trial import Trial, generate
from tests.tools.bench.workloads import WORKLOADS, crash, many, replay
from tests.web.sockets.interop.node import install_packages
from tests.web.sockets.interop.traces import generate_trace

SCALE = 0.03


@pytest.fixture
def trial_on(tmp_path, request):
    install_packages(NODE_FOLDER)
    trace, encoded = generate_trace(tmp_path / "trace.json.gz", 500), tmp_path / "encoded"
    generate({"kind": "encode", "trace": str(trace), "encoded": str(encoded)})

    def start(name, **options):
        server = Server(KINDS[name], tmp_path, **options)
        request.addfinalizer(server.close)
        server.start()
        return Trial(server, encoded, SCALE)

    return start


def test_every_workload_passes_its_checks_on_coedit(trial_on):
    trial = trial_on("coedit")
    results = Results("Here.")
    for name, workload in WORKLOADS.items():
        record = {"round": 1, "workload": name, "server": "coedit"}
        results.trials.append(record | {"figures": workload.run(trial)})
    trial.server.check_log()

    assert results.number("replay", "coedit", "join") > 0
    assert results.number("crash", "coedit", "seen") >= trial.sized(5000)
    assert "| crash: updates lost in 1 kills | ≤ 0 | 0 | met |" in report(results)
    assert all(f"| {name}: " in report(results) for name in WORKLOADS)
    assert "Busy cores" in sizing(results)


def test_a_team_types_under_its_accounts_in_a_space(trial_on):
    trial = trial_on("coedit", as_team=True)
    assert many(trial)["keys"]

    with closing(sqlite3.connect(next(trial.server.folder.rglob("coedit.db")))) as store:
        typists = store.execute("SELECT authors.name FROM authors JOIN entries USING (slug)")
        assert {"writer0", "writer1", "writer2"} <= {name for (name,) in typists}


def test_a_server_that_loses_text_is_found_out(trial_on):
    trial = trial_on("y-websocket")
    figures = crash(trial)
    assert figures["lost"] == figures["seen"] > 0

    trial.server.kind = replace(trial.server.kind, durable=True)
    assert replay(trial)["join"] == "lost text"


def test_the_command_measures_the_peers_and_refreshes_the_page(tmp_path, monkeypatch):
    docs = shutil.copytree(command.DOCS, tmp_path / "docs")
    monkeypatch.setattr(command, "DOCS", docs)
    arguments = f"-w hot -s hocuspocus -s pycrdt --scale {SCALE} --minutes 0 --docs --out"

    done = CliRunner().invoke(command.main, [*arguments.split(), str(tmp_path)])

    assert done.exit_code == 0, done.output
    trials = json.loads((tmp_path / "results.json").read_text())["trials"]
    assert [(t["server"], t.get("failed")) for t in trials] == [
        ("hocuspocus", None),
        ("pycrdt", None),
    ]
    assert "Round 2 is left out" in done.output
    page = (docs / "performance.md").read_text()
    assert (tmp_path / "results.md").read_text() in page and page.count("| Target |") == 1
    assert (docs / "images" / "benchmark.svg").read_text().count('<rect class="peer"') == 4


@pytest.mark.parametrize(
    ("ours", "verdict"),
    [
        ({"figures": {"rate": 800}}, "met"),
        ({"figures": {"rate": 799}}, "**missed**"),
        ({"failed": "the watcher got the wrong text"}, "not measured"),
    ],
)
def test_a_target_is_met_only_by_a_checked_figure(ours, verdict):
    peer = {"workload": "replay", "server": "hocuspocus", "figures": {"rate": 100}}
    results = Results("Here.", [peer, {"workload": "replay", "server": "coedit", **ours}])
    assert targets(results)[0].verdict == verdict


@pytest.mark.parametrize(("ours", "verdict"), [(2, "met"), (2.1, "**missed**")])
def test_a_lone_key_may_take_two_disk_syncs_longer_than_the_peers(ours, verdict):
    figures = {"coedit": {"p50": ours, "sync": 0.5}, "hocuspocus": {"p50": 1}}
    trials = [{"workload": "lone", "server": name, "figures": f} for name, f in figures.items()]
    assert [target.verdict for target in targets(Results("Here.", trials))] == [verdict]


def test_another_checkout_runs_each_of_our_trials_and_no_peers():
    first, second = beside_other_checkout(schedule(["many"], ["coedit", "hocuspocus"], 2))
    assert [server for _, server in first] == ["coedit", "other-coedit", "hocuspocus"]
    assert [server for _, server in second] == ["hocuspocus", "other-coedit", "coedit"]


def test_rounds_take_turns_to_go_first_and_coedit_is_killed_ten_times():
    first, second = schedule(["many", "crash"], ["coedit", "hocuspocus"], 2)
    assert first[:2] == second[::-1] == [("many", "coedit"), ("many", "hocuspocus")]
    assert first.count(("crash", "coedit")) == 10


def test_the_search_benchmark_checks_and_reports_each_query():
    options = ["--documents", "30", "--cut", "2000", "--rounds", "1"]
    run = CliRunner().invoke(search.main, [str(ROOT / "docs"), *options], catch_exceptions=False)
    assert run.output.startswith("30 documents")
    assert run.output.count(" ms |") >= 4 * 5
