"""`check`, and `.env` files as people save them."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings
from db.file import files

TOKEN = "made.up.token"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


def check(env_file, subcommand="check"):
    Path(".env").write_bytes(env_file if isinstance(env_file, bytes) else env_file.encode())
    return CliRunner().invoke(app, [subcommand])


def assert_one_sentence(result, cause):
    assert result.exit_code == 2
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
    assert TOKEN not in result.output


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffDISCORD_TOKEN={token}\nEIGHTS_DATABASE={path}\n",
        "DISCORD_TOKEN={token}\r\nEIGHTS_DATABASE={path}\r\n",
        "DISCORD_TOKEN=\"{token}\"\nEIGHTS_DATABASE='{path}'",
        "  DISCORD_TOKEN = {token}  \nEIGHTS_DATABASE = {path} # mine\n",
        "export DISCORD_TOKEN={token}\nexport EIGHTS_DATABASE={path}\n",
        "discord_token={token}\neights_database={path}\neights_log_level=info\n",
        "DISCORD_TOKEN={token}\nEIGHTS_DATABASE={path}\nEIGHTS_SHARD_COUNT=\nEIGHTS_API_BASE=''\n",
        "EDITOR=vim\nDISCORD_TOKEN=Bot {token}\nEIGHTS_DATABASE={path}\nEIGHTS_LOG_LEVEL= \n",
    ],
)
def test_an_env_file_as_people_save_it(saved, tmp_path):
    path = tmp_path / "Mes données" / "jeu de cartes.db"
    result = check(saved.format(token=TOKEN, path=path))
    assert (result.exit_code, result.output) == (
        0,
        f"Ready to run. Database: {path} (to be created)\n",
    )
    assert Settings().token() == TOKEN
    assert not path.parent.exists()


def test_the_example_lists_every_setting_and_needs_only_a_token(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    example = EXAMPLE.read_text()
    assert all(f"\n{name.upper()}=" in example for name in Settings.model_fields)
    assert_one_sentence(check(example), "placeholder")
    assert check(example.replace("paste-your-token-here", TOKEN)).exit_code == 0


@pytest.mark.parametrize("subcommand", ["check", "run"])
@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("", "may be called .env.txt"),
        ("EIGHTS_BACKUP=30", "EIGHTS_BACKUP is not a setting"),
        ("eights_loglevel=debug", "the nearest is EIGHTS_LOG_LEVEL"),
        ("EIGHTS_DATABASE=$NO_SUCH_PLACE/e.db", "$NO_SUCH_PLACE, which is not set"),
        ("EIGHTS_DATABASE=%NO_SUCH_PLACE%/e.db", "%NO_SUCH_PLACE%, which is not set"),
        ("DISCORD_TOKEN=123456789012345678", "application id"),
        (f"DISCORD_TOKEN={'0a' * 32}", "public key"),
        (f"DISCORD_TOKEN=“{TOKEN}”", "stray characters"),
        (f"DISCORD_TOKEN={TOKEN}".encode("utf-16"), "not UTF-8"),
        ("EIGHTS_LOG_LEVEL=loud", "EIGHTS_LOG_LEVEL must be DEBUG"),
        ("EIGHTS_SHARD_COUNT=0", "EIGHTS_SHARD_COUNT must be"),
        ("EIGHTS_BACKUPS=-1", "EIGHTS_BACKUPS must be"),
        ("EIGHTS_METRICS_PORT=70000", "EIGHTS_METRICS_PORT must be"),
        ("EIGHTS_METRICS_HOST=everywhere", "EIGHTS_METRICS_HOST must be"),
        ("EIGHTS_API_BASE=proxy", "EIGHTS_API_BASE must be"),
        ('EIGHTS_DATABASE="C:\\new\\table.db"', "single quotes"),
        (f"DISCORD_TOKEN={TOKEN}\nEIGHTS_DATABASE=.", "is a folder"),
        (
            f"DISCORD_TOKEN={TOKEN}\nEIGHTS_DATABASE=.env/eights.db",
            "not a folder that you can write",
        ),
    ],
)
def test_a_bad_setting_is_one_sentence(saved, cause, subcommand, monkeypatch):
    monkeypatch.setattr(
        "bot.hosting.serve.create_bot", None
    )  # nothing may get as far as connecting
    assert_one_sentence(check(saved, subcommand), cause)


def test_an_unknown_name_in_the_environment_is_refused(monkeypatch):
    monkeypatch.setenv("EIGHTS_BACKUP", "30")
    assert_one_sentence(check(f"DISCORD_TOKEN={TOKEN}"), "the nearest is EIGHTS_BACKUPS")


@pytest.mark.parametrize("home", ["$HOME", "${HOME}", "~"])
def test_a_variable_in_the_databases_path_is_expanded(home, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "ann"))
    result = check(f"DISCORD_TOKEN={TOKEN}\nEIGHTS_DATABASE={home}/e.db")
    assert f"Database: {tmp_path}/ann/e.db " in result.output


def test_a_database_at_the_unexpanded_path_is_not_left_behind(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "ann"))
    files.prepare(tmp_path / "$HOME/e.db")
    result = check(f"DISCORD_TOKEN={TOKEN}\nEIGHTS_DATABASE=$HOME/e.db")
    assert_one_sentence(result, f"{tmp_path}/ann/e.db, but there is a database at {tmp_path}/$HOME")


def test_a_database_with_a_dollar_in_its_name_goes_on_working(tmp_path):
    files.prepare(tmp_path / "ca$h_games.db")
    assert "(sound)" in check(f"DISCORD_TOKEN={TOKEN}\nEIGHTS_DATABASE=ca$h_games.db").output


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement)


def scribble(path):
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 8192)


@pytest.mark.parametrize("subcommand", ["check", "run"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("shopping list " * 20), "damaged"),
        (scribble, "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer release"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_a_bad_database_is_one_sentence_and_stays_as_it_is(
    spoil, cause, subcommand, tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.hosting.serve.create_bot", None)
    path = tmp_path / "eights.db"
    files.prepare(path)
    spoil(path)
    before = path.read_bytes()
    assert_one_sentence(check(f"DISCORD_TOKEN={TOKEN}\nEIGHTS_DATABASE={path}", subcommand), cause)
    assert path.read_bytes() == before
