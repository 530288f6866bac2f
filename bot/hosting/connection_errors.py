"""Turns a failure to connect to Discord into one sentence, and tells whether it can pass."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.delivery.requests import FAILURES, cause
from bot.settings import BadSettings, Settings, Unreachable, rejected_token

# The gateway's close codes.
_BAD_TOKEN = 4004
_BAD_SHARDING = (4010, 4011)

_NOT_YET_VALID_OR_EXPIRED = (9, 10)  # OpenSSL's codes


@contextmanager
def explained(settings: Settings) -> Iterator[None]:
    """Raises `BadSettings` for what a person must mend, and `Unreachable` for all the rest."""
    try:
        yield
    except discord.LoginFailure:
        raise rejected_token() from None
    except discord.ConnectionClosed as error:
        raise _closed(error.code) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise _untrusted(error) from None
    except discord.GatewayNotFound as error:
        assert isinstance(error.__cause__, discord.HTTPException)
        raise _failed(error.__cause__, settings) from None
    except FAILURES as error:
        raise _failed(error, settings) from None


def _closed(code: int) -> Exception:
    if code == _BAD_TOKEN:
        return rejected_token()
    if code in _BAD_SHARDING:
        return BadSettings("Discord refused EIGHTS_SHARD_COUNT; leave it blank.")
    return Unreachable(f"Discord closed the connection (code {code}); try again.")


def _untrusted(error: aiohttp.ClientConnectorCertificateError) -> Exception:
    reason = error.certificate_error
    assert isinstance(reason, ssl.SSLCertVerificationError)
    finding = f"The certificate of {error.host} is not trusted ({reason.verify_message})"
    if reason.verify_code in _NOT_YET_VALID_OR_EXPIRED:
        # A machine with no battery has the wrong date until it has asked the network.
        return Unreachable(f"{finding}; check this machine's date.")
    return BadSettings(
        f"{finding}; on macOS run Install Certificates.command in Python's folder under "
        "Applications, and elsewhere install ca-certificates or set SSL_CERT_FILE."
    )


def _failed(error: Exception, settings: Settings) -> Exception:
    if not settings.eights_api_base:
        return Unreachable(f"Discord cannot be reached ({cause(error)}); check the network.")
    if isinstance(error, discord.NotFound):
        return BadSettings(
            f"EIGHTS_API_BASE does not answer like Discord ({cause(error)}); "
            "check its path, or leave it blank."
        )
    return Unreachable(
        f"Discord cannot be reached through EIGHTS_API_BASE ({cause(error)}); check the proxy."
    )
