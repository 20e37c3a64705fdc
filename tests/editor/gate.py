import asyncio

from tests.support.server import until


class Gate:
    """Holds a page's requests of one kind on their way out, until it is opened."""

    def __init__(self, method):
        self.method = method
        self.requests = []
        self.lose_answers = False
        self._open = asyncio.Event()

    @classmethod
    async def on(cls, tab, method, path):
        gate = cls(method)
        await tab.page.route(f"**/{path}", gate._pass)
        return gate

    async def _pass(self, route):
        if route.request.method == self.method:
            self.requests.append(route.request)
            await self._open.wait()
            if self.lose_answers:
                await route.fetch()
                await route.abort()
                return
        await route.continue_()

    async def reached(self):
        await until(lambda: self.requests)

    def open(self, lose_answers=False):
        self.lose_answers = lose_answers
        self._open.set()
