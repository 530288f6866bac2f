"""The feats in words."""

from collections.abc import Mapping, Sequence

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, screen
from bot.screens.kit.markup import bold, dots, heading, lines, small
from bot.screens.kit.names import level_name, plain
from engine.ai import Level
from engine.feats import LADDER, LADDER_DEALS, STREAKS, Feat
from engine.table.highlights import BIG_STACK
from engine.table.model import Form

_NAMES = {
    Feat.WILD_FINISH: phrase("Crazy finish"),
    Feat.PHOTO_FINISH: phrase("Photo finish"),
    Feat.NO_DRAWS: phrase("Clean run"),
    Feat.COMEBACK: phrase("Comeback"),
    Feat.BIG_STACK: phrase("Avalanche"),
    Feat.EASY: phrase("Warmed up"),
    Feat.NORMAL: phrase("Steady hand"),
    Feat.EXPERT: phrase("Card shark"),
    Feat.MASTER: phrase("Giant killer"),
    Feat.UNDER_PAR: phrase("Under par"),
    Feat.DAYS_7: phrase("Regular"),
    Feat.DAYS_30: phrase("Old hand"),
    Feat.DAYS_100: phrase("Living legend"),
    Feat.HAT_TRICK: phrase("Hat-trick"),
    Feat.TITLE: phrase("Title holder"),
    Feat.MONTH: phrase("Player of the month"),
}
_DEEDS = {
    Feat.WILD_FINISH: phrase("Go out on a wild card."),
    Feat.PHOTO_FINISH: phrase("Win while an opponent is on one card."),
    Feat.NO_DRAWS: phrase("Win a deal without drawing."),
    Feat.COMEBACK: phrase("Win after your hand has grown by three cards, to nine or more."),
    Feat.BIG_STACK: phrase("Win a deal in which you land a +{number} or more."),
    Feat.UNDER_PAR: phrase("Win a daily deal in fewer turns than its par."),
    Feat.HAT_TRICK: phrase("Win three deals in a row against people."),
    Feat.TITLE: phrase("Win a tournament."),
    Feat.MONTH: phrase("Finish a month with the most points."),
}


def name_of(lang: Language, feat: Feat) -> str:
    return lang.say(_NAMES[feat])


def deed(lang: Language, feat: Feat) -> str:
    """What it takes, in one sentence."""
    if feat in LADDER.values():
        level = level_name(lang, Level(feat.value))
        return lang.say("Beat {level} three times in five deals running.", level=level)
    if feat in STREAKS:
        return lang.plural(
            "Reach a daily streak of {n} day.", "Reach a daily streak of {n} days.", feat.goal
        )
    return lang.say(_DEEDS[feat], number=BIG_STACK)


def news(lang: Language, feats: Sequence[Feat]) -> str:
    """One line for a result."""
    if not feats:
        return ""
    names = lang.listing([bold(name_of(lang, feat)) for feat in feats])
    new = lang.plural("New feat: {names}", "New feats: {names}", len(feats), names=names)
    return lang.decorated("🏅", new)


def form(lang: Language, level: Level, recent: Form) -> str:
    """A solo result's progress against its level."""
    feat = LADDER[level]
    so_far = lang.say(
        "Wins against {level}: {won} of your last {played}",
        level=level_name(lang, level),
        won=recent.won,
        played=recent.played,
    )
    aim = lang.say("A medal takes {won} of {played}", won=feat.goal, played=LADDER_DEALS)
    return small(dots(so_far, None if recent.has_feat else aim))


def announcement(lang: Language, name: str, feat: Feat) -> Screen:
    text = lang.say("{name} has earned {feat}!", name=plain(name), feat=name_of(lang, feat))
    return screen(Accent.WON, lines(heading(f"🏅 {text}"), small(deed(lang, feat))))


def earned(progress: Mapping[Feat, int]) -> list[Feat]:
    return [feat for feat in Feat if progress[feat] >= feat.goal]


def summary(lang: Language, progress: Mapping[Feat, int]) -> str:
    """For /stats: how many are earned, and the nearest of the rest."""
    won = earned(progress)
    count = lang.say("Feats: {won} of {all}", won=len(won), all=len(Feat))
    rest = [feat for feat in Feat if feat not in won]
    if not rest:
        return bold(count)
    nearest = max(rest, key=lambda feat: progress[feat] / feat.goal)
    line = lang.say("Nearest: {feat}", feat=name_of(lang, nearest))
    return lines(dots(bold(count), line), small(_to_do(lang, nearest, progress[nearest])))


def every_feat(lang: Language, name: str, progress: Mapping[Feat, int]) -> Screen:
    won = earned(progress)
    rows = [
        lines(lang.decorated("🏅", bold(name_of(lang, feat))), small(deed(lang, feat)))
        for feat in won
    ]
    rest = [
        lines(name_of(lang, feat), small(_to_do(lang, feat, progress[feat])))
        for feat in Feat
        if feat not in won
    ]
    return screen(
        Accent.WON,
        lines(heading(lang.say("{name}'s feats", name=plain(name)), 2), *rows),
        lines(heading(lang.say("Still to win")), *rest) if rest else "",
    )


def _to_do(lang: Language, feat: Feat, done: int) -> str:
    so_far = f" ({lang.number(done)}/{lang.number(feat.goal)})" if done else ""
    return deed(lang, feat) + so_far
