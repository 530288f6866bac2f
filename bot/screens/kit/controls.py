"""The buttons, menus and forms, each declared once as a value that knows its `custom_id`.

Those of the rankings and the daily deal are in `records/controls.py`.

An id names places in a hand, never cards, never who pressed, and never rules or settings. Old
messages keep their ids for ever, so a control whose fields change their meaning needs a new name.
"""

from enum import Enum

from bot.screens.kit.ids import Control
from engine import Suit
from engine.ai import Level
from engine.table.costs import Cost, Terms
from engine.table.model import Moment


class InGame(Control):
    game: int


class InTurn(InGame):
    deal: int
    step: int
    seal: int

    @property
    def moment(self) -> Moment:
        return Moment(self.deal, self.step, self.seal)


class Confirmation(InGame):
    """Carries what its question said, so that the person is asked again if that has changed."""

    deal: int
    cost: Cost
    asked_at: int

    @property
    def terms(self) -> Terms:
        return Terms(self.cost, self.deal)


# On a hand


class Play(InTurn, name="play"):
    place: int


class NameSuit(InTurn, name="name_suit"):
    place: int
    suit: Suit


class Draw(InTurn, name="draw"):
    pass


class Pass(InTurn, name="pass"):
    pass


class Call(InTurn, name="call"):
    pass


class Hint(InTurn, name="hint"):
    pass


class ConfirmHint(InTurn, name="take_hint"):
    pass


class Page(InGame, name="page"):
    number: int


class Back(InGame, name="back"):
    pass


class More(InGame, name="more"):
    pass


class ShowRules(InGame, name="rules"):
    pass


class LearnSet(Control, name="learn_set"):
    nonce: int


class ShowHash(Control, name="hash"):
    """It carries the hash, which is no secret, so it stays true when the next deal has begun."""

    digits: str


class ShowSeed(InGame, name="seed"):
    deal: int


class SetWords(Control, name="words"):
    on: bool
    game: int  # whose hand it is on, or 0 on /help


class SetReminders(Control, name="reminders"):
    on: bool
    game: int  # whose hand it is on, or else 0


class SetAutoPlay(InGame, name="auto_play"):
    on: bool


class PlayTheirTurn(InGame, name="their_turn"):
    turn: int


class MyHand(InGame, name="hand"):
    pass


class NextGame(InGame, name="next_game"):
    pass


class Leave(InGame, name="ask_leave"):
    pass


class ConfirmLeave(Confirmation, name="confirm_leave"):
    pass


class NextDeal(InGame, name="next_deal"):
    after_deal: int


class FinishMatch(InGame, name="finish_match"):
    pass


class ConfirmFinish(Confirmation, name="confirm_finish"):
    pass


class Review(InGame, name="review"):
    deal: int


# Starting a solo game


class PlayAgain(InGame, name="again"):
    pass


class NextLevel(InGame, name="next_level"):
    pass


class ResignAndDeal(InTurn, name="resign"):
    draft: int
    is_edited: bool  # Its rules come from the editor, and so become My rules.


class UseSoloRules(Control, name="use_solo"):
    draft: int


# The rules editor


class InDraft(Control):
    draft: int


class ShowDraft(InDraft, name="draft"):
    pass


class StartFromSet(InDraft, name="draft_set"):
    nonce: int


class PickSpecialCard(InDraft, name="special_card"):
    nonce: int


class OpenTopic(InDraft, name="topic"):
    topic: str


class EditRules(InDraft, name="edit_rules"):
    topic: str
    nonce: int


class TypeTarget(InDraft, name="target"):
    nonce: int


# On a lobby or a board


class Join(InGame, name="join"):
    pass


class Invited(InGame, name="invited"):
    """`Join` on an invitation, which can outlast its lobby."""


class Accept(InGame, name="accept"):
    pass


class Decline(InGame, name="decline"):
    pass


class Withdraw(InGame, name="take_back"):
    pass


class SetChallenges(Control, name="challenges"):
    on: bool
    game: int = 0  # if it is on that challenge's message


class Rejoin(InGame, name="rejoin"):
    """The same as `Join`, for a message that has both."""


class LeaveLobby(InGame, name="stand_up"):
    pass


class OfferComputers(InGame, name="levels"):
    pass


class AddComputer(InGame, name="computer"):
    level: Level


class RemovePlayer(InGame, name="remove"):
    nonce: int


class TableSet(InGame, name="table_set"):
    nonce: int


class UseTableRules(InGame, name="use_table"):
    draft: int


class TableRules(InGame, name="table_rules"):
    pass


class TableClock(InGame, name="table_clock"):
    nonce: int


class StopWaiting(InGame, name="stop_waiting"):
    pass


class Start(InGame, name="start"):
    pass


class Rematch(InGame, name="rematch"):
    pass


class ConfirmEnd(Confirmation, name="confirm_end"):
    pass


# Lists of games, and the Play panel


class ListFor(Enum):
    OPENING = "open"
    LEAVING = "leave"
    ENDING = "end"


class Games(Control, name="games"):
    purpose: ListFor = ListFor.OPENING
    page: int = 0


class CurrentGame(Control, name="current"):
    """Does what /hand does."""


class End(Control, name="end"):
    subject_id: int
    is_tournament: bool


class PlaySolo(Control, name="solo"):
    pass


class OpenTable(Control, name="open_table"):
    pass


class Subscribe(Control, name="tell_me"):
    on: bool


class PostPanel(Control, name="panel"):
    nonce: int


# Tournaments


class InTournament(Control):
    tournament: int


class EnterTournament(InTournament, name="enter"):
    pass


class CheckIn(InTournament, name="check_in"):
    """The same as `EnterTournament`."""


class LeaveTournament(InTournament, name="withdraw"):
    pass


class ConfirmLeaveTournament(InTournament, name="confirm_withdraw"):
    asked_at: int


class StartTournament(InTournament, name="begin"):
    pass


class TournamentHand(InTournament, name="own_table"):
    pass


class Standings(InTournament, name="standings"):
    pass


class Watch(InTournament, name="watch"):
    game: int = 0  # Without one, it is the table that is nearest to its end.


class OpenTournament(Control, name="open_tournament"):
    """Goes on with a /tournament command that was answered with a question."""

    rounds: int
    rules: str  # The option's value, or empty.
    start: int  # 0 for one that is not scheduled.
    weekly: bool
    invitee: str  # The id of a member or a role, or empty.
    is_sure: bool = False  # They know of the channel's others.


class CancelTournament(InTournament, name="call_off"):
    pass


class ConfirmCancelTournament(InTournament, name="confirm_call_off"):
    cost: Cost  # to the person, at their own table
    asked_at: int


# Personal data


class AskToForget(Control, name="ask_forget"):
    pass


class ConfirmForget(Control, name="forget"):
    asked_at: int


class Cancel(Control, name="cancel"):
    pass


# A server's settings


class Settings(Control, name="settings"):
    pass


class RankingSettings(Control, name="ranking_settings"):
    pass


class SetUpChannel(Control, name="set_up"):
    pass


class ServerClock(Control, name="server_clock"):
    nonce: int


class ServerSet(Control, name="server_set"):
    nonce: int


class UseServerRules(Control, name="use_server"):
    draft: int


class SetThreads(Control, name="threads"):
    on: bool


class SetAnnouncements(Control, name="announce"):
    on: bool


class SetLanguage(Control, name="language"):
    nonce: int


class SetDailyChannel(Control, name="daily_channel"):
    nonce: int


class StopDailyPost(Control, name="daily_off"):
    pass


class FindPlayer(Control, name="find_player"):
    pass


class PickFound(Control, name="pick_found"):
    pass


class NewSeason(Control, name="ask_season"):
    pass


class ConfirmSeason(Control, name="season"):
    ending: int  # the season that ends
    asked_at: int


class Bar(Control, name="bar"):
    nonce: int


class Restore(Control, name="restore"):
    nonce: int


WayIn = Invited | EnterTournament  # the button of an invitation
