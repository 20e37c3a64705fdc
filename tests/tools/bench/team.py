"""coedit as a team has it: accounts type in the documents of a space, which is searched."""

from itertools import count

from tests.support.accounts import OPERATOR, PASSWORD

SETTINGS = {"COEDIT_ACCOUNTS": "true", "COEDIT_OPERATOR_TOKEN": OPERATOR}
_PEOPLE = 10


class Team:
    def __init__(self, request):
        self._request = request
        made = request("POST", "/spaces", {})
        self._space, self._owner = f"/spaces/{made['spaceId']}", _bearer(made["ownerSecret"])
        self._numbers = count()
        self.tokens = [self._add_person(f"writer{number}") for number in range(_PEOPLE)]

    def _add_person(self, handle):
        """A personal token of a new editor of the space."""
        request = self._request
        made = request("POST", "/accounts", {"handle": handle, "name": handle}, _bearer(OPERATOR))
        member = f"{self._space}/members/{made['accountId']}"
        request("PUT", member, {"role": "editor"}, self._owner)
        # The client keeps the cookie that this sets.
        request("POST", "/auth/join", {"code": made["code"], "password": PASSWORD})
        return request("POST", "/me/tokens", {"name": "Benchmark"})["token"]

    def add_document(self, markdown):
        body = {"path": f"{next(self._numbers)}.md", "markdown": markdown}
        return self._request("POST", f"{self._space}/documents", body, self._owner)["slug"]

    def wait_for_index(self):
        while self._request("GET", f"{self._space}/search?q=fox", None, self._owner)["indexing"]:
            pass


def _bearer(token):
    return {"Authorization": f"Bearer {token}"}
