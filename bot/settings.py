"""The host's settings, from the environment or a `.env` file in the current folder."""

import os
import re
from difflib import get_close_matches
from ipaddress import IPv4Address
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, IPvAnyAddress, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

_WHERE = "copy the token from your application's Bot page at discord.com/developers/applications"
_NOT_TOKENS = {
    r"": "is not set (if you saved it on Windows, the file may be called .env.txt)",
    r"(?i).*(paste|your.?(bot.?)?token|token.?here).*": "is still the example's placeholder",
    r"\d+": "holds an application id, not a token",
    r"[0-9a-f]{64}": "holds the application's public key, not a token",
    r"(?s).*[^\w.+/=-].*|.*[^\x00-\x7f].*": "has spaces, quotes or other stray characters",
}
_VARIABLE = re.compile(r"\$\w+|\$\{\w+\}|%\w+%")
_EXPECTED = {
    "eights_database": "the path of a file (in .env, put a Windows path in single quotes or none)",
    "eights_log_level": "DEBUG, INFO, WARNING or ERROR",
    "eights_backups": "the number of daily backups to keep, or 0 for none",
    "eights_pictures": "on or off",
    "eights_metrics_port": "a port from 1 to 65535, or left blank",
    "eights_metrics_host": "an IP address like 127.0.0.1 or 0.0.0.0, or left blank",
    "eights_shard_count": "a whole number from 1 to 4096, or left blank",
    "eights_api_base": "an address like https://discord.com/api/v10, or left blank",
}


class BadSettings(Exception):
    """One sentence for the host, with the cause and the remedy. It never holds the token."""


class Unreachable(Exception):
    """Like `BadSettings`, but for trouble with the network, so trying again later may help."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    eights_database: Path = Field(
        default_factory=lambda: user_data_path("crazy-eights", appauthor=False) / "eights.db"
    )
    eights_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    eights_backups: int = Field(default=7, ge=0)
    eights_pictures: bool = True
    eights_metrics_port: int | None = Field(default=None, ge=1, le=65535)
    eights_metrics_host: IPvAnyAddress = IPv4Address("127.0.0.1")
    eights_shard_count: int | None = Field(default=None, ge=1, le=4096)
    eights_api_base: HttpUrl | None = None

    @field_validator("eights_log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.strip().upper()

    @field_validator("eights_database")
    @classmethod
    def _resolved(cls, path: Path) -> Path:
        # Between double quotes, the \t of C:\tables has become a tab.
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError
        literal = path.expanduser().resolve()
        expanded = Path(os.path.expandvars(path)).expanduser().resolve()
        if literal.exists():
            if expanded != literal:
                raise BadSettings(
                    f"EIGHTS_DATABASE means {expanded}, but there is a database at {literal}; "
                    f"move every {literal.name}* file to the folder that you mean to use."
                )
        elif unset := _VARIABLE.search(os.path.expandvars(path)):
            raise BadSettings(
                f"EIGHTS_DATABASE has {unset[0]}, which is not set here; write the path out."
            )
        return expanded

    def token(self) -> str:
        """Raises BadSettings for the things that people paste by mistake."""
        token = self.discord_token.get_secret_value().strip().removeprefix("Bot ")
        for pattern, mistake in _NOT_TOKENS.items():
            if re.fullmatch(pattern, token):
                raise BadSettings(f"DISCORD_TOKEN {mistake}; {_WHERE} into .env.")
        return token


def load_settings() -> Settings:
    try:
        _refuse_unknown_names()
        return Settings()
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise BadSettings(f"{name.upper()} must be {_EXPECTED[name]}.") from None
    except UnicodeError:
        raise BadSettings(".env is not UTF-8 text; save it again with that encoding.") from None
    except OSError as error:
        raise BadSettings(
            f".env cannot be read ({error.strerror}); check its permissions."
        ) from None


def _refuse_unknown_names() -> None:
    """A misspelt setting would otherwise leave its default in force, unnoticed."""
    known = [name.upper() for name in Settings.model_fields]
    for name in map(str.upper, [*DotEnvSettingsSource(Settings).env_vars, *os.environ]):
        if name.startswith("EIGHTS_") and name not in known:
            [nearest] = get_close_matches(name, known, n=1, cutoff=0)
            raise BadSettings(
                f"{name} is not a setting; correct it (the nearest is {nearest}) or remove it."
            )


def rejected_token() -> BadSettings:
    return BadSettings(f"Discord rejected DISCORD_TOKEN; press Reset Token and {_WHERE}.")
