"""Who won a deal or a match, and what that did for whose record."""

from bot.screens.game import rivalry
from bot.screens.game.moments import stood_out
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.markup import bold, dots, heading, lines, small
from bot.screens.kit.names import Names
from bot.screens.records import daily, feats
from engine.match import length_reached
from engine.rules import STALEMATE_TURNS
from engine.table.model import Award, Ending, Phase
from engine.table.scoring import LEVEL_POINTS_A_DAY, Uncounted
from engine.table.view import TableView

_ENDINGS = {
    Ending.RESIGNED: phrase("You resigned"),
    Ending.IDLE: phrase("Closed: idle for too long"),
    Ending.EXPIRED: phrase("Closed: idle for seven days"),
    Ending.DESERTED: phrase("Closed: everyone left"),
    Ending.FINISHED_EARLY: phrase("The match was finished early, with no winner"),
    Ending.MODERATOR: phrase("A moderator ended this game"),
    Ending.CHANNEL_LOST: phrase("Closed: the bot lost this table's channel"),
    Ending.NOT_SHOWN: phrase("Closed: Discord would not show this table"),
    Ending.STOPPED: phrase("Time is up for this deal"),
    Ending.CANCELLED: phrase("The tournament was cancelled"),
    Ending.SET_ASIDE: phrase("Closed: this game could not be restored, and counts for nobody"),
}
_UNCOUNTED_DEAL = {
    Uncounted.PRACTICE: phrase("No points or recorded win: this is practice."),
    Uncounted.ABSENT: phrase("A stand-in's win is not recorded."),
    Uncounted.HINT: phrase("Not recorded: a hint was taken in this deal."),
    Uncounted.STAND_IN: phrase("The win is not recorded: a stand-in played most of its turns."),
}
_UNCOUNTED_MATCH = {
    Uncounted.PRACTICE: phrase("The match is not counted: it was practice."),
    Uncounted.ABSENT: phrase("The match is not counted as a win: a stand-in finished it."),
    Uncounted.HINT: phrase("The match is not counted: a hint was taken in it."),
    Uncounted.STAND_IN: phrase("The match is not counted: a stand-in played most of its turns."),
}


def victor(table: TableView) -> int | None:
    """Of the match if it is decided, and otherwise of the deal."""
    if table.champion is not None:
        return table.champion
    played_out = table.deal and table.ending in (None, Ending.PLAYED_OUT)
    return table.deal.winner if table.deal and played_out else None


def verdict(lang: Language, table: TableView, names: Names) -> str:
    record = _record(lang, table, names)
    if table.daily and table.ending is Ending.EXPIRED:
        return lines(heading(lang.say(_ENDINGS[Ending.STOPPED]), 2), record)
    score = _between_two(lang, table, names)
    if table.ending in _ENDINGS:
        title = heading(lang.say(_ENDINGS[table.ending]), 2)
        return lines(title, _placed(lang, table, names) or record, score)
    deal, how = _deal_winner(lang, table, names), _how(lang, table, names)
    if table.champion is not None:
        uncounted = table.uncounted_match and lang.say(_UNCOUNTED_MATCH[table.uncounted_match])
        title = heading(_champion(lang, table, names), 2)
        return lines(title, score, uncounted, _bonus(lang, table, names), deal, how, record)
    if table.scorer == victor(table) and (with_score := rivalry.headline(lang, table, names)):
        deal, score = with_score, rivalry.run(lang, table)
    return lines(heading(deal, 2), how, score, record, _score(lang, table), _tie(lang, table))


def _between_two(lang: Language, table: TableView, names: Names) -> str | None:
    """The score of a table's two people, where the headline does not have it."""
    standing = rivalry.standing(lang, table, names, table.me)
    if standing is None or table.deal is None:
        return None
    by_default = table.scorer is not None and table.scorer != victor(table)
    return lines(
        lang.say("The game counts for the one who stayed.") if by_default else None,
        bold(standing),
        rivalry.run(lang, table),
    )


def _how(lang: Language, table: TableView, names: Names) -> str | None:
    """What stood out. A stand-in's play is no feat of its player's, so that is said instead."""
    deal = table.deal
    if deal is None or deal.winner is None:
        return None
    if len(deal.history) - 1 not in table.stand_in_turns:
        return stood_out(lang, table, names)
    if table.uncounted_deal is Uncounted.ABSENT:
        return None  # The headline has it.
    if deal.winner == table.me:
        return lang.say("Your stand-in went out")
    return lang.say("{name}'s stand-in went out", name=names[deal.winner])


def _score(lang: Language, table: TableView) -> str | None:
    """It counts only in solo deals and the daily. A match has totals instead."""
    score = table.rules.value_of(card for hand in table.revealed for card in hand)
    if table.rules.is_match or not (table.kind.has_owner and score) or victor(table) is None:
        return None
    return small(lang.say("Winner's score: {score}", score=score))


def _bonus(lang: Language, table: TableView, names: Names) -> str | None:
    if not table.match_bonus or table.champion is None:
        return None
    points = _points(lang, table.match_bonus)
    if table.champion == table.me:
        return lang.say("{points} to you for the match", points=points)
    return lang.say("{points} to {name} for the match", points=points, name=names[table.champion])


def _deal_winner(lang: Language, table: TableView, names: Names) -> str:
    assert table.deal
    winner, number = table.deal.winner, table.number
    if winner is None:
        return lang.say("Stalemate: nobody went out in {turns} turns", turns=STALEMATE_TURNS)
    if winner == table.me and table.uncounted_deal is not Uncounted.ABSENT:
        in_match = lang.say("You win deal {number}!", number=number)
        return in_match if table.rules.is_match else lang.say("You win!")
    name = names[winner]
    if table.uncounted_deal is Uncounted.ABSENT:
        own = winner == table.me
        name = lang.say("Your stand-in") if own else lang.say("{name}'s stand-in", name=name)
    in_match = lang.say("{name} wins deal {number}!", name=name, number=number)
    return in_match if table.rules.is_match else lang.say("{name} wins!", name=name)


def _champion(lang: Language, table: TableView, names: Names) -> str:
    assert table.champion is not None
    is_me, name = table.champion == table.me, names.in_list(table.champion)
    if table.uncounted_match:
        return (
            lang.say("You finish first") if is_me else lang.say("{name} finishes first", name=name)
        )
    won = lang.say("You win the match") if is_me else lang.say("{name} wins the match", name=name)
    return lang.decorated("🏆", won)


def _placed(lang: Language, table: TableView, names: Names) -> str | None:
    """For a tournament's deal that was not played out."""
    if table.first_place is None:
        return None
    if not table.first_place_counts:
        return lang.say("A stand-in had the lowest value, so nobody wins this deal.")
    if table.first_place == table.me:
        return lang.say("It goes to you, with the lowest value, and counts only in the tournament.")
    return lang.say(
        "It goes to {name}, with the lowest value, and counts only in the tournament.",
        name=names[table.first_place],
    )


def _tie(lang: Language, table: TableView) -> str | None:
    totals = tuple(seat.total for seat in table.seats)
    if table.phase is Phase.BETWEEN_DEALS and length_reached(table.rules, totals, table.number):
        return lang.say("The lowest total is shared, so the match goes on for another deal.")
    return None


def _record(lang: Language, table: TableView, names: Names) -> str | None:
    """The reader's result, or on the board the winner's."""
    if table.deal is None:
        return None
    if table.daily:
        return daily.record(lang, table)
    for seat, player in enumerate(table.seats):
        for award in table.awards:
            is_shown = seat == table.me or (table.me is None and award.won)
            if award.user_id == player.user_id and is_shown:
                outcome = _won(lang, table, award, names[seat]) if award.won else _lost(lang, table)
                return lines(outcome, _feats(lang, table, award))
    if table.rules.countdown and table.ending in (None, Ending.PLAYED_OUT):
        return (
            None if table.ending else lang.say("Going out lowers your count. Going out on 1 wins.")
        )
    if table.uncounted_deal and table.me in (None, table.deal.winner):
        return lang.say(_UNCOUNTED_DEAL[table.uncounted_deal])
    if table.me is not None and not table.seats[table.me].saw_cards:
        return lang.say("No loss is recorded, since you never saw your cards.")
    counts_elsewhere = table.tournament or (table.practice and table.scorer is not None)
    return None if table.me is None or counts_elsewhere else lang.say("Not recorded")


def _feats(lang: Language, table: TableView, award: Award) -> str:
    level = table.seats[-1].level
    form = feats.form(lang, level, award.form) if level and award.form else None
    return lines(feats.news(lang, award.feats), form)


def _lost(lang: Language, table: TableView) -> str:
    if table.rules.is_match and not table.rules.countdown:
        return lang.say("Deal {number} is recorded as your loss", number=table.number)
    return lang.say("Recorded as a loss")


def _won(lang: Language, table: TableView, award: Award, name: str) -> str | None:
    """A tournament has standings of its own, which a rank in the server would be taken for."""
    if table.belongs_to_chat:
        return None if table.me is None else lang.say("Recorded as a win in this chat")
    earned = dots(
        _earned(lang, table, award, name), None if table.tournament else _rank(lang, award)
    )
    if table.tournament:
        earned = lang.labelled(lang.say("Server leaderboard"), earned)
    return lines(earned, small(_limit(lang, award)))


def _points(lang: Language, number: int) -> str:
    return bold(lang.plural("+{n} point", "+{n} points", number))


def _earned(lang: Language, table: TableView, award: Award, name: str) -> str:
    points = _points(lang, award.points)
    for_a_deal = table.rules.is_match and not table.rules.countdown
    if table.me is None and for_a_deal:
        return lang.say(
            "{points} to {name} for deal {number}", points=points, name=name, number=table.number
        )
    if table.me is None:
        return lang.say("{points} to {name}", points=points, name=name)
    if for_a_deal:
        return lang.say("{points} to you for deal {number}", points=points, number=table.number)
    return points


def _limit(lang: Language, award: Award) -> str:
    if not award.over_limit:
        return ""
    return lang.say(
        "Toward the week and the month: +{counted}. Beating computers and stand-ins counts there "
        "up to {most} a day.",
        counted=award.points - award.over_limit,
        most=LEVEL_POINTS_A_DAY,
    )


def _rank(lang: Language, award: Award) -> str | None:
    if award.rank_after is None:
        return None
    if award.rank_before in (None, award.rank_after):
        return lang.say("Rank #{rank}", rank=award.rank_after)
    return lang.say("Rank **#{new}**, up from #{old}", old=award.rank_before, new=award.rank_after)
