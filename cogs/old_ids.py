"""The ids that version 1.0 sent and that no control has any more. Its messages are still there."""

from bot.screens.kit import controls
from bot.screens.kit.ids import Control, read_number
from db.database import Database
from db.play import drafts
from db.play.drafts import Draft, Purpose
from engine import Rules
from engine.ai import Level
from engine.table.costs import Cost
from engine.table.lobby import SOLO_OPPONENTS

# All that its question before leaving could say.
_SAID_BEFORE_LEAVING = Cost.LOSS | Cost.STAND_IN | Cost.LOSS_IF_ABSENT


async def translate(custom_id: str, db: Database, user_id: int, now: float) -> Control:
    """Today's control for an old id. Raises ValueError if it is none of them.

    The choices that a solo id carries become a draft. Those of other forms are ignored, since
    they may be older than the rules in force.
    """

    async def draft(level: str, opponents: str, rules: str) -> int:
        count = SOLO_OPPONENTS[SOLO_OPPONENTS.index(read_number(opponents))]
        chosen = Draft(Purpose.SOLO, Rules.parse(rules), level=Level(level), opponents=count)
        return await db.write(drafts.create, user_id, chosen, now)

    match custom_id.split(":"):
        case ["leave", game, deal, asked_at]:
            return controls.ConfirmLeave(
                read_number(game), read_number(deal), _SAID_BEFORE_LEAVING, read_number(asked_at)
            )
        case ["swap", game, deal, step, level, opponents, rules]:
            turn = read_number(game), read_number(deal), read_number(step)
            return controls.ResignAndDeal(*turn, await draft(level, opponents, rules))
        case ["solo_form", level, opponents, rules]:
            return controls.SoloRules(await draft(level, opponents, rules))
        case ["table_form", game, _, _]:
            return controls.TableRules(read_number(game))
        case ["server_form", _, _]:
            return controls.ServerRules()
    raise ValueError("not an id of any release")
