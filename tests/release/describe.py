"""Prints the stable surface of the coedit that this Python has. It must run on every release."""

import json
from tempfile import TemporaryDirectory

from starlette.testclient import TestClient

from coedit import Settings, create_app
from coedit.cli import main


def commands():
    return {
        name: {
            spelling: {"required": parameter.required, "flag": getattr(parameter, "is_flag", False)}
            for parameter in main.get_command(None, name).params
            for spelling in parameter.opts
        }
        for name in main.list_commands(None)
    }


def describe(data):
    app = create_app(Settings(data=data, public_url="https://docs.example.org"))
    with TestClient(app, "https://docs.example.org") as http:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        accept = {"Accept": "application/json, text/event-stream"}
        tools = http.post("/mcp", json=request, headers=accept).json()["result"]["tools"]
        return {
            "openapi": http.get("/openapi.json").json(),
            "tools": {tool["name"]: tool["inputSchema"] for tool in tools},
            "commands": commands(),
            "settings": Settings().model_dump(mode="json"),
        }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(json.dumps(describe(folder)))
