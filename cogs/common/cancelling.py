"""Cancelling a tournament, which /end and the tournament's own button both lead to."""

from bot.delivery.reply import Reply
from bot.screens.game import tournament as screens
from bot.screens.kit.layout import Screen
from bot.tables.loaded import Act, act_together
from bot.tables.tournaments import LoadedTournament
from engine.table.actions import EndTable
from engine.table.costs import Cost, Terms
from engine.table.model import Ending
from engine.table.step import Question
from engine.tournament.model import Finish
from engine.tournament.step import Cancel, require_may_cancel


async def cancel_tournament(
    loaded: LoadedTournament, reply: Reply, agreed: Cost | None, *, is_moderator: bool
) -> Screen:
    """Returns what to answer: a question, unless the person has agreed to what it costs them."""
    person = reply.person
    is_organiser = person.user_id == loaded.tournament.organiser_id
    why = Finish.BY_ORGANISER if is_organiser else Finish.BY_MODERATOR
    cancel = Cancel(why, None if is_moderator else person)
    require_may_cancel(loaded.tournament, cancel.person)
    acts: list[Act] = [] if agreed is None else [(loaded, cancel)]
    if table := loaded.table_of(person.user_id):
        acts.append(
            (table, EndTable(person, None if agreed is None else Terms(agreed), Ending.CANCELLED))
        )
    answer = await act_together(loaded.services, acts) if acts else None
    if agreed is not None and answer is None:
        return screens.cancelled(reply.lang)
    cost = answer.terms.cost if isinstance(answer, Question) else Cost.NOTHING
    return screens.ask_to_cancel(reply.lang, loaded.tournament, cost, int(loaded.now().wall))
