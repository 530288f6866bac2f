"""The rules editor, My rules, and the other choices of a lobby and of /settings."""

from random import Random
from statistics import fmean

import discord
import pytest

from bot.screens.rules.length import expected_deals
from engine import Rules
from engine.ai import Level, choose
from engine.match import next_deal, opening_totals, totals_after, winner_of

SUITS = {"♠": "♠\ufe0e", "♥": "♥", "♦": "♦", "♣": "♣\ufe0e"}  # as a menu writes them


async def editor_for(place, player):
    if place == "solo":
        return await player.slash("solo", rules="custom")
    start = await player.slash("eights" if place == "lobby" else "settings")
    on = player.club.board if place == "lobby" else start
    return await player.choose(on, "Choose the game", "Custom rules…")


async def single_cards(player, editor, topic, rank, power, suits):
    page = await player.choose(editor, "special card", topic)
    page = await player.choose(
        page, "single cards", "Pick among " + " ".join(rank + s for s in SUITS.values())
    )
    return await player.choose(page, "", *(f"{power}: {rank}{SUITS[suit]}" for suit in suits))


def stands_above_a_menu(shown, words):
    [at] = [n for n, part in enumerate(shown.parts) if words in part.get("content", "")]
    return "options" in shown.parts[at + 2]  # the menu's row comes between them


async def test_the_editor_sets_every_rule_and_they_are_one_press_away(club, ann, bob):
    await club.table(ann, bob, start=False, clock="120")
    editor = await ann.press("Rules", club.board)
    for topic, choice in (
        ("Skip: none", "Skip: Q"),
        ("Draw two: none", "Draw two: 2"),
        ("Reverse: none", "Reverse: A"),
        ("Drawing", "Draw until playable"),
        ("House rules", "Must play"),
        ("Hand size", "4 cards each"),
        ("Length", "Match to 200"),
    ):
        editor = await ann.edit(editor, topic, choice)
    assert "The 8 is wild. The Q skips. The 2 means draw two. The A reverses." in editor
    assert "Practice" in editor
    await ann.press("Use these rules", editor)
    assert "2 minutes a turn" in club.board
    reopened = await ann.press("Rules", club.board)
    assert reopened.text == editor.text
    await ann.press("Use these rules", reopened)
    await ann.press("Start", club.board)
    rules = "Action · Draw until playable · Must play · 4 cards each · Match to 200"
    assert rules in await bob.slash("rules")
    assert all("Ann's rules · Match to 200" in shown for shown in (club.board, bob.hand))


@pytest.mark.parametrize("place", ["solo", "lobby", "server"])
async def test_custom_rules_start_from_a_set_and_survive_a_contradiction(club, mod, place):
    editor = await editor_for(place, mod)
    assert editor.private
    editor = await mod.choose(editor, "Start from a set", "Switch")
    editor = await mod.edit(editor, "Wild: A", "Wild: K")
    await club.restart()
    refused = await mod.edit(editor, "Skip: 8", "Skip: K")
    assert stands_above_a_menu(refused, "The K is wild. Move the wild first.")
    assert refused.menu("Skip: 8")
    editor = await mod.press("Back", refused)
    refused = await mod.edit(editor, "House rules", "Short deck", "Last-card call", "Must play")
    assert (
        "The short deck has no 2. The 2 means draw two. Take that power from it first." in refused
    )
    editor = await mod.edit(await mod.press("Back", refused), "Reverse: J")
    editor = await mod.edit(editor, "Length", "Match of 3 deals")
    editor.check_limits()
    await mod.press("Use these rules", editor)
    wanted = Rules.parse("wild=K,skip=8,draw2=2,call,must_play,deals=3")
    assert club.stored_rules("servers" if place == "server" else "games") == wanted
    assert club.stored_rules("preferences") == wanted


async def test_black_jack_and_more_can_be_put_together_from_classic(club, ann):
    editor = await ann.edit(await editor_for("solo", ann), "Wild: 8", "Wild: A")
    assert "Stacking" not in editor.labels
    editor = await ann.edit(editor, "House rules", "Jokers", "Several of a rank", "Last-card call")
    editor = await ann.edit(editor, "Skip: none", "Skip: 4", "Skip: 8")
    editor = await ann.edit(editor, "Go again: none", "Go again: 7")
    editor = await single_cards(ann, editor, "Draw five: none", "J", "Draw five", "♠♣")
    editor = await single_cards(ann, editor, "Cancel a debt: none", "J", "Cancel a debt", "♥♦")
    editor = await ann.edit(editor, f"Draw five: J{SUITS['♠']} J{SUITS['♣']}", "Draw five: Joker")
    editor = await ann.edit(editor, "Stacking", "No stacking")
    assert "The 4 or 8 skips. The J♠, J♣, or Joker means draw five." in editor
    await ann.press("Use these rules", editor)
    assert club.stored_rules() == Rules.parse(
        "wild=A,jokers,multi,call,skip=4+8,again=7,draw5=JS+JC+JK,cancel=JH+JD,stack=none"
    )


@pytest.mark.parametrize(
    ("rules", "change", "why"),
    [
        ("draw5=QH", ("Wild: 8", "Wild: Q"), "one power. The Q♥ means draw five. Take that power"),
        ("draw5=2H", ("House rules", "Short deck"), "has no 2♥. The 2♥ means draw five. Take"),
        ("party", ("House rules", "Last-card call"), "House rules. The Joker means draw four."),
        ("party", ("Draw one: none", "Draw one: Joker"), "one power. The Joker means draw four."),
        ("one", ("Draw one: none", "Draw one: Joker"), "while Jokers is on in House rules."),
        ("countdown", ("House rules", "Jokers"), "Countdown combines only with"),
    ],
)
async def test_a_refusal_names_the_card_that_is_in_the_way(club, ann, rules, change, why):
    await club.table(ann, start=False, rules=rules)
    refused = await ann.edit(await ann.press("Rules", club.board), *change)
    assert why in refused
    assert "Joker is wild" not in refused
    assert club.stored_rules("drafts") == Rules.parse(rules)


async def test_a_card_of_the_wild_rank_gets_no_other_power(ann):
    editor = await editor_for("solo", ann)
    refused = await single_cards(ann, editor, "Skip: none", "8", "Skip", "♥")
    assert stands_above_a_menu(refused, "The 8 is wild. Move the wild first.")


async def test_a_rank_that_the_deck_lacks_is_refused_and_the_rest_is_kept(club, ann):
    await club.table(ann, start=False, rules="mau-mau,must_play,to=100")
    refused = await ann.edit(await ann.press("Rules", club.board), "Draw two: 7", "Draw two: 2")
    assert "The short deck has no 2" in refused
    await ann.press("Use these rules", await ann.press("Back", refused))
    assert club.stored_rules() == Rules.parse("mau-mau,must_play,to=100")


async def test_rules_that_cannot_be_dealt_stay_on_the_screen(club, ann):
    editor = await ann.slash("solo", rules="custom", opponents=3)
    editor = await ann.edit(editor, "Hand size", "8 cards each")
    editor = await ann.choose(editor, "Start from a set", "Mau-Mau")
    refused = await ann.press("Use these rules", editor)
    assert "choose a hand size of 5 or less" in refused
    assert "The J is wild" in refused
    refused = await ann.edit(refused, "Hand size", "6 cards each")
    assert stands_above_a_menu(refused, "4 hands of 6 cards")
    assert club.sql("SELECT * FROM games") == club.sql("SELECT * FROM preferences") == []


async def test_a_set_keeps_the_other_choices_and_names_those_that_it_replaces(club, ann):
    await club.table(ann, start=False, rules="until,must_play,skip=K,draw2=2,hand=6,to=100")
    editor = await ann.choose(await ann.press("Rules", club.board), "Start from", "Switch")
    assert "Replaced: Skip: K" in editor.text.split("💡 ")
    assert club.stored_rules("drafts") == Rules.parse("switch,until,must_play,hand=6,to=100")
    assert "Replaced" not in await ann.choose(editor, "Start from", "Action")
    told = await ann.choose(club.board, "Choose the game", "Countdown")
    assert told.private
    assert "Replaced: Skip: K · Draw two: 2 · 6 cards each · Match to 100" in told
    assert club.stored_rules() == Rules.parse("countdown,until,must_play")


async def test_a_target_is_read_as_people_type_it_and_replaces_any_other_length(club, ann):
    editor = await ann.edit(await editor_for("solo", ann), "Length", "Match of 3 deals")
    typed = {" 200 ": "200", "1,000": "1,000", "１５０": "150", "1.000": "1,000", "75 points": "75"}
    for text, target in (typed | {"1 000": "1,000"}).items():
        editor = await ann.type_target(editor, text)
        assert f"Match to {target}:" in editor
    assert club.stored_rules("drafts") == Rules(target=1000)


async def test_a_bad_target_is_refused_and_the_other_choices_are_kept(club, ann):
    await club.table(ann, start=False, clock="30")
    editor = await ann.edit(await ann.press("Rules", club.board), "Skip: none", "Skip: Q")
    for typed in ("abc", "49", "1001", "-200", "2e2", "10,0", "99.5", "**@everyone", "60 deals"):
        editor = await ann.type_target(editor, typed)
        assert editor.private
        assert stands_above_a_menu(editor, "whole number from 50 to 1,000")
    assert "Classic ·" in club.board
    await ann.press("Use these rules", await ann.type_target(editor, "60"))
    assert "Skip: Q · Match to 60 ·" in club.board
    assert "30 seconds a turn" in club.board


async def test_a_choice_that_was_not_offered_changes_nothing(club, ann):
    editor = await editor_for("solo", ann)
    [(draft,)], before = club.sql("SELECT id FROM drafts"), club.dump()
    for custom_id in (f"topic:{draft}:jokers", f"edit_rules:{draft}:wild:0"):
        assert "does not work any more" in await ann.press_id(custom_id, editor)
    assert club.dump() == before


async def test_a_lobby_stays_open_while_its_host_edits_the_rules(club, ann):
    editor = await editor_for("lobby", ann)
    for name in ("Switch", "Action"):
        await club.wait(6 * 60)
        editor = await ann.choose(editor, "Start from a set", name)
    assert "The rules are set" in await ann.press("Use these rules", editor)


async def test_my_rules_are_offered_wherever_a_set_is_chosen(club, mod):
    editor = await mod.edit(await editor_for("solo", mod), "Skip: none", "Skip: K")
    await mod.press("Use these rules", editor)
    await mod.play("Leave", "Leave")
    await mod.press("Use these rules", await editor_for("solo", mod))  # Classic is not custom
    await mod.play("Leave", "Leave")
    assert "The K skips" in await mod.choose(await editor_for("solo", mod), "Start", "My rules")
    assert "Your rules" in await mod.slash("solo", rules="mine")
    assert "Skip: K" in await mod.slash("rules")
    await mod.slash("tournament", rules="mine")
    assert "Skip: K" in club.board
    await club.table(mod, start=False, game="My rules")
    assert "Skip: K · 1 minute a turn" in club.board
    assert "Skip: K" in await mod.choose(await mod.slash("settings"), "the game", "My rules")


async def test_my_rules_are_ones_own_and_are_forgotten(club, ann, bob):
    await ann.has_rules("skip=K")
    assert "no rules of your own" in await bob.slash("solo", rules="mine")
    await ann.press("Delete my data", await ann.slash("forget-me"))
    refused = await ann.choose(await editor_for("solo", ann), "Start from", "My rules")
    assert stands_above_a_menu(refused, "no rules of your own")


async def test_a_match_says_how_long_it_takes_at_this_many_seats(club, ann, bob, cat, mod):
    await club.table(ann, bob, cat, start=False, target="200")
    assert "About 17 deals" in club.board
    await mod.press("Join", club.board)
    assert "Match to 200 · About 16 deals, or 50 minutes" in club.board
    length = await ann.press("Length", await ann.press("Rules", club.board))
    assert "With 4 players" in length
    said = {option["label"]: option["description"] for option in length.menu("")["options"]}
    assert said["One deal"] == "About 3 minutes"
    assert said["Match to 1,000"] == "About 87 deals, or 4 hours"


@pytest.mark.parametrize(
    ("notation", "seats"), [("to=100", 4), ("countdown=5", 3), ("pesten,to=300", 2)]
)
def test_the_expected_deals_are_near_those_of_real_matches(notation, seats):
    rules, rng = Rules.parse(notation), Random(0)

    def deals_of_a_match():
        totals, played = opening_totals(rules, seats), 0
        while winner_of(rules, totals, played) is None:
            deal = next_deal(rules, totals, rng.randbytes(32), played % seats)
            while not deal.over:
                deal = deal.after(choose(deal.view(deal.turn), Level.NORMAL, rng))
            totals, played = totals_after(deal, totals), played + 1
        return played

    played = fmean(deals_of_a_match() for _ in range(25))
    assert expected_deals(rules, seats) == pytest.approx(played, rel=0.25)


async def test_cancelling_the_editor_returns_to_the_settings(mod):
    editor = await mod.choose(await editor_for("server", mod), "Start from", "Switch")
    assert "Default rules: Classic" in await mod.press("Cancel", editor)


@pytest.mark.parametrize("known_from", ["the interaction", "the cache"])
async def test_no_daily_post_where_the_bot_cannot_write(club, mod, monkeypatch, known_from):
    settings = await mod.slash("settings")
    if known_from == "the cache":
        denied = {club.guild.me: discord.PermissionOverwrite(send_messages=False)}
        news = club.guild.create_text_channel("news", overwrites=denied)
    else:
        news, parse = club.guild.create_text_channel("news"), discord.Interaction._from_data

        def with_permissions(interaction, data):
            only_view = discord.Permissions(view_channel=True).value
            data["data"]["resolved"]["channels"][str(news.id)]["app_permissions"] = str(only_view)
            parse(interaction, data)

        monkeypatch.setattr(discord.Interaction, "_from_data", with_permissions)
    refused = await mod.choose(settings, "daily post", news)
    assert f"cannot go to <#{news.id}> until the bot has Send Messages there" in refused
    assert "Daily post: off" in refused


async def test_my_rules_change_only_when_a_game_takes_them(club, ann):
    await ann.has_rules("queens_skip")
    await ann.slash("solo")
    editor = await ann.slash("solo", rules="custom")
    assert "The Q skips." in editor and "They become My rules once" in editor
    editor = await ann.edit(editor, "House rules", "Jokers")
    assert "Jokers: Two in each deck, and they are wild." in editor
    question = await ann.press("Use these rules", editor)
    assert club.stored_rules("preferences") == Rules.parse("queens_skip")
    await ann.press("Resign and deal", question)
    assert club.stored_rules("preferences") == Rules.parse("queens_skip,jokers")


async def test_each_page_says_what_it_is_for_and_what_is_chosen(club, ann):
    await ann.has_rules("aces_reverse,call")
    editor = await ann.slash("solo", rules="custom")
    assert "Between two players a reverse does nothing." in editor
    ranks = await ann.choose(editor, "special", "Draw five: none")
    assert "Choose ranks" in ranks and "Chosen: none" in ranks
    single = await ann.choose(ranks, "single cards", "Pick among Q♠\ufe0e Q♥ Q♦ Q♣\ufe0e")
    assert "Choose single cards" in single and "Tick those of Q♠" in single
    assert "Pass a debt on" not in await ann.choose(single, "single cards", "Draw five: Q♠\ufe0e")
    assert "Chosen: Last-card call" in await ann.press("House rules", ann.private[-1])


async def test_sentences_about_a_single_special_card_are_true(club, ann, bob, stack):
    stack("QH QS QD 3C 4C 5C AC", "3D 4D 5D 6D 7D 9D AD", top="2H")
    await club.table(ann, bob, rules="draw5=QS,multi,aces_reverse")
    assert "Reverse" not in await ann.press("More")
    assert "Add Q♦, or press Done." in await ann.play("Back", "Q♥")
    assert "needs a turn of its own" in await ann.press("Q♠")
    await ann.press("Done")
    await bob.press("Draw")
    if bob.hand.my_turn:
        await bob.press("Pass")
    await ann.press("Q♠")
    assert "No card can answer Q♠: draw." in bob.hand
