"""People who read Discord in another language, and the language of public messages."""

import re

import pytest

from bot.screens.kit.language import ENGLISH, language_of
from engine.table.lobby import COMPUTER_NAMES
from tests.support import translated
from tests.support.club import DAY
from tests.support.deals import MISFITS, run_hearts, stack_a_win, win_solo
from tests.support.pseudo import untranslated
from tests.support.screen import texts_in
from tools.translations import catalogue_of

GERMAN, RUSSIAN, FRENCH = map(language_of, ("de", "ru", "fr"))
NAMES = ("Ann", "Bob", *COMPUTER_NAMES)


@pytest.fixture(autouse=True)
def read_back_into_english(monkeypatch):
    translated.remember_english(monkeypatch.setattr)
    yield
    translated.forget_english()


def is_in(lang, shown, label):
    return lang.say(label) in texts_in(shown.parts)


def english_left(code, texts):
    """The words of the English messages that the texts have and the catalogue does not."""
    catalogue = catalogue_of(code)
    own, english = (
        set(re.findall(r"[^\W\d]{3,}", re.sub(r"{\w+}|/[a-z]+", "", repr(side))))
        for side in zip(*((m.string, m.id) for m in catalogue if m.id), strict=True)
    )
    words = {word for text in texts for word in re.findall(r"(?<![/:])\b[^\W\d]{3,}", text)}
    return words & english - own


@pytest.mark.parametrize(
    ("locale", "code"),
    [("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR"), ("en-GB", "en"), ("zh-TW", "en")],
)
def test_the_language_of_a_locale(locale, code):
    assert language_of(locale).code == code


def test_plurals_lists_and_numbers_follow_the_language():
    cards = [RUSSIAN.plural("{n} card", "{n} cards", n).split()[1] for n in (1, 2, 5, 11, 21)]
    assert cards == ["карта", "карты", "карт", "карт", "карта"]
    assert GERMAN.listing(["A", "B", "C"]) == "A, B und C"
    assert (GERMAN.number(1250), ENGLISH.number(1250)) == ("1.250", "1,250")


def test_a_duration_is_said_in_its_largest_whole_unit():
    said = [ENGLISH.duration(seconds) for seconds in (15, 60, 90, 300, 7200, 86400, 3 * 86400)]
    assert ", ".join(said) == "15 seconds, 1 minute, 90 seconds, 5 minutes, 2 hours, 1 day, 3 days"
    assert RUSSIAN.duration(3 * 86400) == "3 дня"


@pytest.mark.parametrize("code", ["de", "ru"])
async def test_a_solo_deal_custom_rules_and_a_match_have_no_english(
    club, ann, bob, stack, clients, code
):
    start = len(club.env.http_requests)
    for player in (ann, bob):
        clients.set(player, locale=code)
    await ann.slash("solo")
    await ann.press("Review", await ann.play_out())
    menus = await ann.choose(await ann.slash("solo", rules="custom"), "Start from", "Switch")
    await ann.edit(menus, "Skip: 8", "Skip: A")
    await ann.press("Use these rules", menus)
    await ann.press("Rules")

    stack_a_win(stack)
    await club.table(bob, ann, target="150")
    await run_hearts(bob, ann)
    stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
    while "Rematch" not in club.board.labels:
        movers = [player for player in (ann, bob) if player.hand.my_turn]
        await (movers[0].move() if movers else club.wait(31))

    texts = [text for r in club.env.http_requests[start:] for text in texts_in(r.json)]
    assert english_left(code, ["Your turn"]) == {"Your", "turn"}
    assert english_left(code, texts) == set()
    if code == "ru":
        sets_in_latin_letters = re.findall("[A-Za-z]+", "Pesten, Huit américain, Black Jack")
        assert untranslated(" ".join(texts), (*NAMES, *sets_in_latin_letters)) == set()


async def test_two_people_at_one_table_each_read_their_own_language(club, ann, bob, stack, clients):
    clients.set(ann, locale="de")
    clients.set(bob, locale="ru")
    stack_a_win(stack)
    await club.table(ann, bob)
    await ann.press("3♥")
    assert is_in(GERMAN, ann.hand, "More") and is_in(GERMAN, club.board, "My hand")
    assert RUSSIAN.say("{name} played {card}.", name="Ann", card="3♥") in bob.hand.own_text

    clients.set(ann, locale="ko")
    await ann.play("More", "Back")
    await bob.press("Draw")
    assert "Bob drew." in ann.hand.own_text

    await club.restart()
    await club.wait(1)
    assert is_in(GERMAN, club.board, "My hand") and is_in(GERMAN, club.reminders[0], "My hand")


async def test_automatic_is_the_language_of_whoever_brought_a_message_about(
    club, ann, bob, mod, stack, clients
):
    clients.set(ann, locale="de")
    clients.set(bob, locale="ru")
    clients.set(mod, locale="fr")
    for _ in range(3):
        await win_solo(ann, stack, level="master")
    feat = GERMAN.say("Giant killer")
    assert GERMAN.say("{name} has earned {feat}!", name="Ann", feat=feat) in club.board.own_text
    assert is_in(RUSSIAN, await bob.slash("leaderboard"), "Wins")
    await bob.slash("tournament")
    await ann.press("Join", club.board)
    await club.restart()
    await mod.press("Join", club.board)
    assert is_in(RUSSIAN, club.board, "Join")
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    await club.wait(DAY + 3600)
    assert is_in(FRENCH, club.board, "Play")


async def test_a_servers_language_is_for_public_messages_only(club, ann, bob, mod, clients):
    clients.set(ann, locale="de")
    await club.table(ann, start=False)
    settings = await mod.choose(await mod.slash("settings"), "Public language", "Français")
    assert "Language: Français" in settings
    await bob.press("Join", club.board)
    assert is_in(FRENCH, club.board, "Join")
    await club.restart()

    board = await ann.slash("leaderboard")
    assert is_in(FRENCH, board, "Wins")
    assert is_in(FRENCH, await ann.pick("Wins", board), "Wins")
    own_copy = await bob.pick("Wins", board)
    assert own_copy.private and is_in(ENGLISH, own_copy, "Wins")
    await ann.slash("eights", thread=True)
    assert club.channel.threads[0].name.startswith(FRENCH.say("{name}'s table", name="Ann"))

    await mod.choose(settings, "Public language", "Automatic")
    assert is_in(GERMAN, await ann.slash("leaderboard"), "Wins")


async def test_a_typed_target_may_have_its_word_in_that_language(club, ann, clients):
    clients.set(ann, locale="de")
    editor = await ann.type_target(await ann.slash("solo", rules="custom"), "1.000 Punkte")
    await ann.press("Use these rules", editor)
    assert club.sql("SELECT rules FROM games") == [("one,to=1000",)]
