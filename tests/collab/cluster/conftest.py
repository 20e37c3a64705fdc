import asyncio

import pytest

from tests.collab.cluster.cluster import Cluster, started
from tests.support.postgres import PASSWORD


def check_logs(cluster):
    for server in cluster.servers:
        assert server.logs("internal error") == server.logs("server fault") == []
        assert PASSWORD not in server.log_text()


@pytest.fixture
def cluster(tmp_path, database):
    with Cluster(tmp_path, database) as cluster:
        yield cluster
        check_logs(cluster)


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory, postgres):
    """They start together on an empty database. The third learns only when it reads or writes."""
    with Cluster(tmp_path_factory.mktemp("cluster"), postgres.new_database()) as cluster:
        cluster.add("never_polling", accounts=True)
        cluster.add("never_polling", accounts=True)
        cluster.add("deaf", "never_polling", accounts=True)
        asyncio.run(started(*cluster.servers))
        yield cluster


@pytest.fixture
async def replicas(shared_cluster):
    yield shared_cluster.servers
    for server in shared_cluster.servers:
        await server.http.aclose()
        server._http = None
    check_logs(shared_cluster)
