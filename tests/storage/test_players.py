import pytest

from db.record import players
from db.record.players import Player

NAMES = ("Zoé", "Zoey", "João", "Łukasz", "Straße", "Женя", "丽", "李明", "محمد", "𝓐𝓷𝓷", "100%")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zoe", ["Zoey", "Zoé"]),
        ("ZOÉ", ["Zoé", "Zoey"]),
        ("zoe\u0301", ["Zoé", "Zoey"]),
        ("joao", ["João"]),
        ("lukasz", ["Łukasz"]),
        ("STRASSE", ["Straße"]),
        ("жЕн", ["Женя"]),
        ("zhenya", ["Женя"]),
        ("李", ["李明", "丽"]),
        ("محم", ["محمد"]),
        ("ann", ["𝓐𝓷𝓷"]),
        ("%", ["100%"]),
        ("\ue000", []),  # which has no reading in ASCII
    ],
)
async def test_a_search_ignores_case_and_accents(db, ledger, elsewhere, typed, found):
    await elsewhere.deal("Zoe")
    await ledger.server()
    for name in NAMES:
        await db.write(players.note_player, ledger.guild_id, ledger.id(name), name)
    for most in (25, 1):
        matches = await db.report(players.search, ledger.guild_id, typed, most)
        assert [player.name for player in matches] == found[:most]


async def test_a_bar_outlasts_a_new_name_and_a_result(db, ledger):
    ann = (ledger.guild_id, ledger.id("Ann"))
    await db.write(players.bar, *ann, "Annie")
    await ledger.deal("Ann", 30)
    assert await db.look_up(players.barred, ledger.guild_id) == ["Ann"]
    await db.write(players.rename, *ann, "Anne")
    assert await db.look_up(players.load, *ann) == Player(ann[1], "Anne", barred=True)
    assert [await db.write(players.restore, *ann) for _ in range(2)] == [True, False]
    assert await ledger.rows() == [(1, "Anne", 30)]


async def test_renaming_stores_no_stranger(db, ledger):
    await ledger.deal("Ann")
    await db.write(players.rename, ledger.guild_id, 99, "Stranger")
    assert await db.look_up(players.load, ledger.guild_id, 99) is None
