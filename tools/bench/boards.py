"""How far the boards of shared tables lag behind the play."""

from collections import defaultdict
from collections.abc import Awaitable

from tests.fake_discord.players import Table
from tests.fake_discord.server import Call, FakeDiscord
from tools.bench.crowd import Measured


async def with_board_lag(
    discord: FakeDiscord, tables: list[Table], measuring: Awaitable[Measured]
) -> tuple[Measured, list[float]]:
    """The lag runs from a press that ends a turn to the next picture of that table's board."""
    pressed, lags = defaultdict(list), []

    def on_press(label: str, custom_id: str, call: Call) -> None:
        moved = custom_id.startswith(("play", "name_suit", "draw", "pass"))
        if moved and call.response == 7 and not call.pressed.screen.my_turn:
            board = next(t.board for t in tables if t.channel_id == call.person.channel_id)
            if board.drawn_at > call.sent_at:
                lags.append(board.drawn_at - call.sent_at)
            else:
                pressed[board.id].append(call.sent_at)

    discord.on_draw = lambda message: lags.extend(
        message.drawn_at - at for at in pressed.pop(message.id, ())
    )
    for table in tables:
        for person in table.people:
            person.on_press = on_press
    return await measuring, lags
