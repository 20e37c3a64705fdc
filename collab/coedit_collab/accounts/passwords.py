"""Passwords, hashed with Argon2id. The work is done in threads, two at a time."""

import asyncio
import secrets
import unicodedata

from coedit_engine.errors import InvalidRequest

MIN_LENGTH, MAX_LENGTH = 8, 1000


class Passwords:
    def __init__(self) -> None:
        from argon2 import PasswordHasher  # a server with accounts off never needs it

        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._turns = asyncio.Semaphore(2)
        self._decoy: str | None = None

    async def hash(self, password: str) -> str:
        if len(password) < MIN_LENGTH:
            raise InvalidRequest(
                f"A password needs at least {MIN_LENGTH} characters.", field="password"
            )
        async with self._turns:
            return await asyncio.to_thread(self._hasher.hash, _bytes(password))

    async def matches(self, password_hash: str | None, password: str) -> bool:
        """With no hash it takes as long, so that the time does not tell who has an account."""
        from argon2.exceptions import InvalidHashError, VerificationError

        self._decoy = self._decoy or await self.hash(secrets.token_hex(32))
        async with self._turns:
            try:
                stored = password_hash or self._decoy
                return await asyncio.to_thread(self._hasher.verify, stored, _bytes(password))
            except (VerificationError, InvalidHashError):
                return False


def _bytes(password: str) -> bytes:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
