"""The `crazy-eights` program. Subcommands import what they need, so that each starts quickly."""

import asyncio
import os
import re
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from bot.settings import BadSettings, Unreachable, load_settings
from db.file import files
from engine import Deal, Rules
from engine.rules import SEATS, RuleSet
from engine.shuffle import seed_hash, shuffled

# Master's sums are too small to share out, and idle BLAS threads spin. Set before numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# A pretty traceback could print local variables, and so the token.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Seats = Annotated[int, Option(min=SEATS[0], max=SEATS[-1], help="Players at the table.")]
Notation = Annotated[
    str,
    Option(
        help=f"A set ({', '.join(rule_set.value for rule_set in RuleSet)}), house rules, or a set "
        "and then rules, with commas between: one, pass or until (how to draw), must_play, short, "
        "jokers, multi, call, stack=rank, any or none, hand=N, to=N, deals=N, countdown=N, "
        "wild=RANK, and skip, reverse, again, cancel or draw1 to draw5 with ranks and cards, as in "
        "skip=8+4 or draw5=QS."
    ),
]


def _fail(sentence: object, status: int = 2) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(status)


@contextmanager
def _explaining() -> Iterator[None]:
    """Status 2 is only for what a person must mend, since systemd is told not to restart on it."""
    try:
        yield
    except (Unreachable, files.UnusableForNow) as error:
        _fail(error, status=1)
    except (BadSettings, files.Unusable) as error:
        _fail(error)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"crazy-eights {metadata.version('crazy-eights')}")
        raise typer.Exit


@app.callback()
def options(
    version: Annotated[
        bool, Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Crazy Eights for Discord."""


@app.command()
def run() -> None:
    """Run the bot, with the settings in the environment or .env."""
    from bot.hosting import serve

    with _explaining():
        serve.run(load_settings())


@app.command()
def check(
    online: Annotated[
        bool, Option("--online", help="Also ask Discord about the token. It only reads.")
    ] = False,
) -> None:
    """Check the settings and the database, without starting the bot."""
    from bot.hosting import checks

    with _explaining():
        settings = load_settings()
        if online:
            found = asyncio.run(checks.look_up_application(settings))
            public = "yes, anyone" if found.is_public else "no, only its owner"
            typer.echo(f"Bot: {found.bot_name}")
            typer.echo(f"Public: {public} can invite it")
            typer.echo(f"Invite link: {found.invite_link}")
            missing = "missing; on General Information in the Developer Portal,"
            policy = found.privacy_policy_url or f"{missing} fill in Privacy Policy URL"
            contact = f"{missing} say in Description how to reach you"
            typer.echo(f"Privacy policy: {policy}")
            typer.echo(f"Contact: {'the Description' if found.has_contact else contact}")
        state = "sound" if checks.check(settings) else "to be created"
    typer.echo(f"Ready to run. Database: {settings.eights_database} ({state})")


@app.command()
def demo(
    port: Annotated[int | None, Option(min=1, max=65535, help="Any free one if unset.")] = None,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    players: Annotated[int, Option(min=1, max=12, help="Members to switch between.")] = 3,
    language: Annotated[str, Option(help="Of the bot's messages, such as de or pt-BR.")] = "en",
    pictures: Annotated[bool, Option(help="Draw the table, as EIGHTS_PICTURES does.")] = True,
) -> None:
    """Play in your browser on a simulated server. It needs no account."""
    if not find_spec("simcord"):
        _fail('The demo needs its extra: in the project\'s folder, run pip install ".[demo]".')
    from simcord import SetupError

    from bot.demo import HOW_TO_START, serve
    from bot.hosting.logs import set_up_logging
    from bot.hosting.stopping import until_stopped
    from bot.screens.kit.language import CODES, language_of

    lang = language_of(language.strip())
    if lang.code[:2] != language.strip()[:2].lower():
        _fail(f"There is no translation into {language!r}; choose from {', '.join(CODES)}.")

    def ready(url: str) -> None:
        typer.echo(f"Open {url}\n{HOW_TO_START}. Ctrl-C stops the demo.")
        if browser:
            webbrowser.open(url)

    set_up_logging("WARNING")
    try:
        until_stopped(serve(port, players, lang, ready, pictures=pictures))
    except (OSError, SetupError) as error:
        _fail(f"The demo cannot start: {error}")


@app.command()
def backup(file: Annotated[Path, Argument(help="A new file to write.")]) -> None:
    """Copy the database. The bot may be running."""
    from db.file import backups

    with _explaining():
        backups.back_up(load_settings().eights_database, file.expanduser())
    typer.echo(f"Backed up to {file}")


@app.command()
def restore(
    file: Annotated[Path, Argument(help="A backup. It is only read.", readable=False)],
) -> None:
    """Replace the database with a backup, and keep the old one. The bot must be stopped."""
    from db.file import backups, copies

    with _explaining():
        database = load_settings().eights_database
        kept = backups.restore(database, file.expanduser())
    typer.echo(f"Restored {database} from {file}")
    if kept:
        typer.echo(f"The database that it replaced is kept as {kept}\n{copies.EXPIRY}.")


@app.command()
def arena(
    a: Annotated[str, Argument(help="easy, normal, expert, master, textbook or beginner.")],
    b: Annotated[str, Argument(help="The player in all the other seats.")],
    deals: Annotated[
        int, Option(min=2, max=10**7, help="Deals, or matches, each played from every seat.")
    ] = 2000,
    seats: Seats = 2,
    rules: Notation = RuleSet.CLASSIC.value,
    seed: Annotated[int, Option(help="The same seed gives the same deals.")] = 0,
) -> None:
    """Play one computer level against another."""
    from bot.arena import PLAYERS, measure, report
    from engine.arena import Contest

    for name in (a, b):
        if name.lower() not in PLAYERS:
            _fail(f"{name!r} is not a player; choose from {', '.join(PLAYERS)}.")
    house_rules = _playable(rules, seats)
    contest = Contest(PLAYERS[a.lower()], PLAYERS[b.lower()], house_rules, seats, seed)
    report(a, b, contest, deals, measure(contest, deals))


@app.command()
def verify(
    seed: Annotated[str, Argument(help="The seed that /review shows after the deal.")],
    hash: Annotated[str | None, Argument(help="The hash that /rules showed during it.")] = None,
    seats: Seats = 2,
    rules: Notation = RuleSet.CLASSIC.value,
) -> None:
    """Print a deal's deck from its seed, top card first, and check it against the hash."""
    secret = _hex("seed", seed)
    expected = hash and _hex("hash", hash).hex()
    deck = shuffled(_playable(rules, seats).deck(seats), secret, 0)
    typer.echo(f"Deck: {' '.join(map(str, deck))}")
    typer.echo(f"Hash: {seed_hash(secret)}")
    if expected and expected != seed_hash(secret):
        _fail("The seed does NOT match that hash.", status=1)
    if expected:
        typer.echo("The seed matches the hash.")


def _playable(notation: str, seats: int) -> Rules:
    try:
        rules = Rules.parse(notation)
        Deal.start(rules, seats, bytes(32), 0)
    except ValueError as error:
        _fail(f"--rules cannot be played: {error}; see --help.")
    return rules


def _hex(what: str, text: str) -> bytes:
    digits = re.sub(r"[\s`]", "", text)  # as it is copied out of a message
    if not re.fullmatch(r"[0-9a-fA-F]{64}", digits):
        _fail(f"The {what} must be 64 characters of 0-9 and a-f; copy it again.")
    return bytes.fromhex(digits)
