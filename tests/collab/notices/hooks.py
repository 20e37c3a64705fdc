from tests.support.documents import ok
from tests.support.server import until


async def hook(holder, url, **fields):
    return ok(await holder.post("webhooks", {"url": url, **fields}))


async def say(doc, text, **fields):
    return ok(await doc.op("comment.add", text=text, **fields))["markId"]


async def shown(holder):
    return ok(await holder.owner.get("webhooks"))["webhooks"]


async def failing(holder, cause):
    """Waits for its first webhook to fail so."""

    async def found():
        first = (await shown(holder))[0]
        return cause in (first["failing"] or {}).get("error", "") and first

    return await until(found)


async def caught_up(holder):
    async def done():
        return all(not (each["waiting"] or each["failing"]) for each in await shown(holder))

    await until(done)
