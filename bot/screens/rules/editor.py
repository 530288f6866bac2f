"""The rules editor: a first screen that says the rules, and a screen for each topic."""

from collections.abc import Iterator
from dataclasses import dataclass

from discord import SelectOption, ui

from bot.screens.kit import controls
from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language
from bot.screens.kit.layout import GREEN, Accent, Component, Screen, button, menu, option, screen
from bot.screens.kit.markup import bold, dots, heading, lines, sentences, small
from bot.screens.kit.names import plain
from bot.screens.rules import names
from bot.screens.rules.length import Players, how_long
from bot.screens.rules.powers import power_name, power_sentence
from bot.screens.rules.topics import LENGTH, OTHER_TOPICS, SPECIAL_CARDS, STACKING, Topic
from db.play.drafts import Draft, Purpose
from engine import Card, Power, Rules, RuleSet
from engine.rules import TARGETS

MINE, CUSTOM = "mine", "custom"  # what can be chosen beside the named sets

_TARGET_SPAN = {"least": TARGETS[0], "most": TARGETS[-1]}


@dataclass(frozen=True, slots=True)
class OpenDraft:
    """A stored draft, with all that its screens need to know."""

    id: int
    draft: Draft
    players: Players
    nonce: int

    @property
    def rules(self) -> Rules:
        return self.draft.rules


def set_menu(lang: Language, control: Control) -> list[Component]:
    """For a lobby and for /settings. Its last option opens the editor."""
    custom = option(lang.say("Custom rules…"), CUSTOM, lang.say("Change any rule yourself."))
    return menu(lang.say("Choose the game"), control, [*_set_options(lang), custom])


def overview(lang: Language, opened: OpenDraft, *, news: str = "", refusal: str = "") -> Screen:
    """`news` and `refusal` stand above the menu of sets, the only choice that is made here."""
    rules, rule_set = opened.rules, names.set_of(opened.rules)
    special = [
        option(
            power_name(lang, topic.power, rules.powers.holders(topic.power)),
            topic.name,
            lang.say("Choose the cards that do this."),
        )
        for topic in SPECIAL_CARDS
        if topic.applies_to(rules)
    ]
    practice = lang.say("Practice: no points") if rules.is_practice(opened.players.seats) else ""
    use, cancel = _ways_out(opened)
    return screen(
        Accent.ALERT if refusal else Accent.WAIT,
        lines(
            heading(lang.say(names.SETS[rule_set].name) if rule_set else lang.say("Custom rules")),
            *(f"- {rule}" for rule in _in_words(lang, rules, opened.players)),
            small(dots(_for_players(lang, opened.players), practice)),
            None
            if RuleSet.of(rules)
            else small(lang.say("They become My rules once a game or a setting takes them.")),
        ),
        lines(news and lang.decorated("💡", news), refusal and lang.decorated("🚫", refusal)),
        menu(
            lang.say("Start from a set"),
            controls.StartFromSet(opened.id, opened.nonce),
            _set_options(lang),
        ),
        menu(
            lang.say("Change a special card"),
            controls.PickSpecialCard(opened.id, opened.nonce),
            special,
        ),
        [
            button(lang.say(topic.title), controls.OpenTopic(opened.id, topic.name))
            for topic in OTHER_TOPICS
            if topic.applies_to(rules)
        ],
        [
            button(lang.say("Use these rules"), use, GREEN),
            button(lang.say_as("give up a question", "Cancel"), cancel),
        ],
    )


def topic_screen(lang: Language, opened: OpenDraft, topic: Topic, refusal: str = "") -> Screen:
    rules, title = opened.rules, lang.say(topic.title)
    options = topic.options(lang, rules, opened.players)
    on = dots(*(choice.label for choice in options if choice.default)) or lang.say("none")
    buttons = [button(lang.say("Back"), controls.ShowDraft(opened.id))]
    if topic is LENGTH and not rules.countdown:
        typing = controls.TypeTarget(opened.id, opened.nonce)
        buttons.append(button(lang.say("Type a target"), typing))
    return screen(
        Accent.ALERT if refusal else Accent.WAIT,
        lines(
            heading(title),
            topic.explanation(lang, rules),
            lang.labelled(lang.say("Chosen"), bold(on)),
            small(names.rules_line(lang, rules)),
            small(_for_players(lang, opened.players)) if topic is LENGTH else None,
        ),
        refusal and lang.decorated("🚫", refusal),
        menu(
            title,
            controls.EditRules(opened.id, topic.name, opened.nonce),
            options,
            several=topic.several,
        ),
        menu(
            lang.say("Or choose single cards"),
            controls.PickSpecialCard(opened.id, opened.nonce),
            topic.narrower(lang, rules),
        ),
        buttons,
    )


def target_form(lang: Language, control: controls.TypeTarget) -> ui.Modal:
    modal = ui.Modal(title=lang.say("Type a target"), custom_id=control.id)
    target: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="target", max_length=20)
    allowed = lang.say("From {least} to {most} points.", **_TARGET_SPAN)
    modal.add_item(ui.Label(text=lang.say("Match target"), description=allowed, component=target))
    modal.stop()  # as with screens, the submission is routed by its id
    return modal


def bad_target(lang: Language, typed: str) -> str:
    return lang.say(
        "The match target must be a whole number from {least} to {most}, not “{typed}”.",
        typed=plain(typed),
        **_TARGET_SPAN,
    )


def _set_options(lang: Language) -> list[SelectOption]:
    meaning = lang.say("The custom rules that you used last.")
    return [*names.set_options(lang), option(lang.say("My rules"), MINE, meaning)]


def _in_words(lang: Language, rules: Rules, players: Players) -> Iterator[str]:
    if rules.countdown:
        yield lang.say("Your count is the size of your hand, and your own wild rank.")
    else:
        given = {power: rules.powers.holders(power) for power in Power}
        yield sentences(*(power_sentence(lang, p, cards) for p, cards in given.items() if cards))
        if given[Power.REVERSE] and players.seats == 2:
            yield lang.say("Between two players a reverse does nothing.")
        draw_cards = rules.powers.holders(*(power for power in Power if power.draws))
        if draw_cards:
            is_lone = (
                len(draw_cards) == 1 and isinstance(draw_cards[0], Card) and draw_cards[0].rank
            )
            can_stack = not is_lone or rules.decks(players.seats) > 1
            stacking = lang.say(names.STACK_RULES[rules.stack][1]) if can_stack else None
            yield sentences(STACKING.explanation(lang, rules), stacking)
        yield names.hand_size_name(lang, rules.cards_each(players.seats))
    name, meaning = names.DRAW_RULES[rules.draw]
    yield lang.labelled(lang.say(name), lang.say(meaning))
    for field, (name, meaning) in names.SWITCHES.items():
        if getattr(rules, field):
            yield lang.labelled(lang.say(name), lang.say(meaning))
    yield lang.labelled(names.match_name(lang, rules), how_long(lang, rules, players))


def _for_players(lang: Language, players: Players) -> str:
    return lang.plural("With {n} player", "With {n} players", players.seats)


def _ways_out(opened: OpenDraft) -> tuple[Control, Control]:
    """The controls that use the draft, and that give it up."""
    return {
        Purpose.SOLO: (controls.UseSoloRules(opened.id), controls.Cancel()),
        Purpose.TABLE: (controls.UseTableRules(opened.draft.game_id, opened.id), controls.Cancel()),
        Purpose.SERVER: (controls.UseServerRules(opened.id), controls.Settings()),
    }[opened.draft.purpose]
