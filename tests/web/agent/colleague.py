"""A command for `coedit agent`. The words of its request say what it does."""

import json
import os
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

request = json.load(sys.stdin)
words = request["text"].split()
with Path("runs").open("a") as runs:
    print(os.getpid(), file=runs)


def call(path, body=None):
    headers = {"Authorization": f"Bearer {os.environ['COEDIT_TOKEN']}"}
    sent = Request(os.environ["COEDIT_SERVER"] + path, body and json.dumps(body).encode(), headers)
    try:
        return build_opener(ProxyHandler({})).open(sent).read().decode()
    except HTTPError as error:
        return str(error.code)


own = f"/documents/{request['slug']}"
if "suggest" in words:
    op = {
        "type": "suggestion.add",
        "kind": "replace",
        "quote": request["quote"],
        "content": "Monday",
    }
    call(f"{own}/ops", op)
if "wait" in words:
    for _ in range(3000):
        if Path("go").exists():
            break
        time.sleep(0.01)
if "fail" in words:
    sys.exit("a secret of its own")
if "long" in words:
    print("é" * 50_000)
elif "fetch" in words:
    print(json.dumps([dict(os.environ), *(call(path) for path in words[2:])]))
elif "pass" in words:
    onward = {"bot": "@other pass", "other": "@bot pass"}[request["handle"]]
    if "apart" in words:
        call(f"{own}/ops", {"type": "comment.add", "text": f"{onward} apart"})
    else:
        print(onward)
else:
    print(f"\x1b[1mFor {request['from']}\x1b[0m: {request['passage']}")
