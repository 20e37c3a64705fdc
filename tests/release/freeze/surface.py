"""Records a release's stable surface, and sees its client pass on it."""

import json
import subprocess

from tests.release.freeze.release import write_json
from tests.release.frozen import HERE


async def freeze(release, work, out):
    surface = json.loads(subprocess.check_output([release.python, "-P", HERE / "describe.py"]))
    write_json(out / "openapi.json", surface.pop("openapi"))
    write_json(out / "surface.json", surface)
    subprocess.run([release.python, "-P", out / "client.py"], check=True, timeout=180)
