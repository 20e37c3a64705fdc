import asyncio

from tests.tools.folders.mixing import Mixing


async def test_no_text_and_no_thread_is_lost(tmp_path):
    """They run side by side, as each mostly waits."""
    runs = (Mixing(tmp_path / str(seed), seed).run(steps=20) for seed in range(3))
    for outcome in await asyncio.gather(*runs, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
