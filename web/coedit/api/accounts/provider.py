"""Speaks OpenID Connect to the provider, through Authlib. Import it only if there is one."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client.errors import MismatchingIssuerError
from authlib.integrations.starlette_client import OAuth
from joserfc.errors import JoseError

from coedit.settings import Settings
from coedit_collab.accounts.fields import as_email
from coedit_collab.accounts.identities import Vouched
from coedit_collab.records import Json
from coedit_engine.errors import Refusal, Unauthorized

_SECONDS = 15


class Provider:
    def __init__(self, settings: Settings) -> None:
        assert settings.oidc_issuer is not None
        issuer, self._client_id = settings.oidc_issuer.rstrip("/"), settings.oidc_client_id
        self._client = OAuth().register(
            "provider",
            client_id=self._client_id,
            client_secret=settings.oidc_client_secret,
            server_metadata_url=f"{issuer}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid email profile",
                "code_challenge_method": "S256",
                # Each request would otherwise load the certificates again, on the event loop.
                "verify": ssl.create_default_context(),
            },
        )

    async def begin(self, callback: str) -> Json:
        """The `url` to send the browser to, with its `state`, `nonce` and `code_verifier`."""
        async with self._asking():
            begun: Json = await self._client.create_authorization_url(callback)
            return begun

    async def finish(self, callback: str, code: str, named: str | None, flow: Json) -> Vouched:
        """`named` is the issuer that the browser says it comes from."""
        async with self._asking() as issuer:
            if named not in (None, issuer):
                raise _untrusted("The answer names another issuer.")
            token = await self._client.fetch_access_token(
                callback, code=code, code_verifier=flow["code_verifier"]
            )
            options: Json = {
                "iss": {"essential": True, "value": issuer},
                "aud": {"essential": True, "value": self._client_id},
            }
            claims = await self._client.parse_id_token(token, flow["nonce"], options)
            if claims is None:
                raise _untrusted("The provider sent no ID token.")
            subject = claims["sub"]
            if not {"email", "email_verified", "name"} <= claims.keys():
                claims = await self._with_userinfo(claims, token)
        if not (isinstance(subject, str) and subject.isprintable() and 0 < len(subject) <= 255):
            raise _untrusted("The ID token's subject is not a line of text.")
        email = as_email(_line(claims.get("email"), 300))
        if email is None or claims.get("email_verified") not in (True, "true"):
            message = "The provider has not verified this address, or gave none."
            raise Unauthorized(message, cause="sso-unverified")
        name, username = (_line(claims.get(each), 200) for each in ("name", "preferred_username"))
        return Vouched(issuer, subject, email, name, username)

    async def _with_userinfo(self, claims: Json, token: Json) -> Json:
        """An address and the word that it is verified are taken from the same place."""
        if "userinfo_endpoint" not in self._client.server_metadata:
            return claims
        more: Json = await self._client.userinfo(token=token | {"userinfo": claims})
        if more.get("sub") != claims["sub"]:
            raise _untrusted("The provider describes another subject than its ID token names.")
        source = claims if "email_verified" in claims and "email" in claims else more
        return {**more, **claims} | {name: source.get(name) for name in ("email", "email_verified")}

    @asynccontextmanager
    async def _asking(self) -> AsyncIterator[str]:
        """Gives the issuer as the provider spells it. Whatever goes wrong becomes a refusal."""
        try:
            async with asyncio.timeout(_SECONDS):
                yield (await self._client.load_server_metadata())["issuer"]
        except Refusal:
            raise
        except MismatchingIssuerError as error:
            raise Unauthorized(str(error.description)[:500], cause="sso-unavailable") from None
        except (AuthlibBaseError, JoseError) as error:
            raise _untrusted(f"{error.error}: {error.description}"[:300]) from None
        except Exception as error:  # of the network, or an answer that is not the protocol's
            message = f"The provider did not answer as it should ({type(error).__name__})."
            raise Unauthorized(message, cause="sso-unavailable") from None


def _untrusted(why: str) -> Unauthorized:
    return Unauthorized(why, cause="sso-token")


def _line(claim: Any, most: int) -> str:
    words = claim.split() if isinstance(claim, str) else []
    return "".join(filter(str.isprintable, " ".join(words)))[:most]
