"""One sentence for each refusal, saying what to do instead."""

from enum import Enum

from bot.screens.kit import controls
from bot.screens.kit.faces import suit_name, written
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import BLUE, GREEN, Accent, Screen, button, screen
from bot.screens.kit.markup import date_and_time
from bot.screens.kit.move_refusals import MOVE_SENTENCES
from bot.tables.problems import Problem
from engine import Rank, Suit
from engine.table.refusal import Reason, Refusal
from engine.tournament.refusal import TournamentReason

_SENTENCES: dict[Enum, str] = MOVE_SENTENCES | {
    Reason.GAME_OVER: phrase("That game is over."),
    Reason.NOT_SEATED: phrase("You are not playing in this one. Fancy a game of your own?"),
    Reason.STILL_WAITING: phrase("You are waiting for a seat, so you cannot do that yet."),
    Reason.STALE: phrase("The game had moved on, so nothing was played: this is your hand now."),
    Reason.OUT_OF_DATE: phrase("That question is out of date, so nothing changed: ask again."),
    Reason.NOT_YOUR_TURN: phrase("It is not your turn yet."),
    Reason.OWN_TURN: phrase("It is your own turn, so play it from **My hand**."),
    Reason.HAS_LEFT: phrase("You have left this table, so press Rejoin first."),
    Reason.NO_SUCH_CARD: phrase("That control does not work any more, so pick a card below."),
    Reason.SOLO_ONLY: phrase("That is for solo games only."),
    Reason.SHARED_ONLY: phrase("That is for shared tables only."),
    Reason.TABLE_FULL: phrase("This table is full at {most} seats."),
    Reason.TOO_LATE_TO_JOIN: phrase("This game has started, and takes no latecomers."),
    Reason.ALREADY_STARTED: phrase(
        "The cards are dealt, so carry on from your hand: /hand shows it."
    ),
    Reason.ALONE: phrase(
        "A game needs two players, so wait for someone to join or add a computer."
    ),
    Reason.NOT_HOST: phrase("Only the host can do that, unless they stay idle."),
    Reason.SEAT_GONE: phrase("That player is not at the table any more."),
    Reason.HANDS_TOO_BIG: phrase(
        "{seats} hands of {size} cards leave a stock of fewer than 10, "
        "so choose a hand size of {most} or less."
    ),
    Reason.TOO_MANY_SEATS: phrase(
        "These rules leave a stock of 10 cards only with up to {most} players, "
        "so choose another game or remove a player."
    ),
    Reason.NOT_BETWEEN_DEALS: phrase("A match can be finished only between deals."),
    Reason.DEAL_NOT_OVER: phrase("A deal can be reviewed once it is over."),
    Reason.SLOW_IS_ONE_DEAL: phrase(
        "A slow game is one deal, since a match or Countdown would take months."
    ),
    Reason.TOO_MANY_FOR_SLOW: phrase("A slow game has at most {most} seats, so remove a player."),
    Reason.NOT_CHALLENGED: phrase(
        "This challenge is for someone else, but /challenge sends yours."
    ),
    Reason.OWN_CHALLENGE: phrase("You cannot challenge yourself, but /solo plays the computer."),
    Reason.OPPONENT_GONE: phrase("Your opponent has deleted their data, so there is no rematch."),
    TournamentReason.NO_MATCHES_IN_TOURNAMENTS: phrase(
        "A round is a single deal, so a tournament cannot be Countdown or another match."
    ),
    TournamentReason.TOO_FEW_FOR_A_TOURNAMENT: phrase(
        "A tournament needs at least {least} people."
    ),
    TournamentReason.TOURNAMENT_FULL: phrase("This tournament is full at {most} people."),
    TournamentReason.TOURNAMENT_OVER: phrase(
        "That tournament is over, but /tournament opens another."
    ),
    TournamentReason.ONLY_THE_FINAL_IS_LEFT: phrase(
        "It is too late to enter: only the final is left to deal."
    ),
    TournamentReason.NOT_ENTERED: phrase("You have not entered this tournament."),
    TournamentReason.NOT_ORGANISER: phrase("Only the tournament's organiser can do that."),
    TournamentReason.FINAL_IS_DEALT: phrase(
        "Once the final is dealt, only a moderator can cancel."
    ),
    TournamentReason.ORGANISER_IS_ACTIVE: phrase(
        "Only the organiser can start it, until they have been idle for 2 minutes."
    ),
    TournamentReason.FINAL_IS_FULL: phrase("The final's four places have been given."),
    TournamentReason.OWN_SLOTS_ARE_USED: phrase(
        "You have scheduled {most} tournaments already. A server manager can add more."
    ),
    TournamentReason.STARTS_BY_ITSELF: phrase("This tournament starts by itself."),
    Problem.TIME_MISSING: phrase("Give a time too, such as 20:00 or 8pm."),
    Problem.TIME_UNREADABLE: phrase(
        "That is not a time of day. Type just one such as 20:00 or 8pm, in this server's zone. "
        "The day has an option of its own."
    ),
    Problem.TIME_HAS_PASSED: phrase(
        "{time} has passed. Choose another day, or a later time in this server's zone ({zone})."
    ),
    TournamentReason.TOO_MANY_SCHEDULED: phrase(
        "This server has {most} tournaments scheduled already."
    ),
    Problem.MISSING_PERMISSIONS: phrase(
        "A table here needs a moderator to give the bot **{permissions}**; /solo works without."
    ),
    Problem.MAY_NOT_WRITE: phrase("You may not write in this channel, so do that in another."),
    Problem.NOT_IN_PRIVATE_THREAD: phrase(
        "The bot cannot post in this private thread. Mention it here to add it, and try again."
    ),
    Problem.CANNOT_POST_THERE: phrase(
        "To post in {channel}, the bot needs **{permissions}** there."
    ),
    Problem.NEEDS_THE_BOT: phrase("That needs the bot to be a member of this server."),
    Problem.BOARD_WOULD_BE_PRIVATE: phrase(
        "No table can be opened here, because Discord would show it only to you. It takes the "
        "Use External Apps permission, and no slowmode."
    ),
    Problem.LIVE_TABLE_HERE: phrase(
        "This channel has a live table already, so this one has to stay slow for now."
    ),
    Problem.TOO_MANY_SLOW_GAMES: phrase(
        "You have {most} slow games and challenges, so finish one first: /games lists them."
    ),
    Problem.SOMEONE_ELSES_BUTTON: phrase("That button is for {mention}."),
    Problem.BOTS_DO_NOT_PLAY: phrase(
        "A bot cannot be asked to play, but /solo plays the computer."
    ),
    Problem.NOT_A_MEMBER: phrase("That person cannot see this channel, so they could not answer."),
    Problem.TAKES_NO_CHALLENGES: phrase("That person has turned challenges off."),
    Problem.ALREADY_CHALLENGED: phrase("Your last challenge to that person is still open."),
    Problem.CHALLENGED_BY_THEM: phrase("That person has challenged you already: /games has it."),
    Problem.CHALLENGED_TOO_SOON: phrase(
        "That person declined your last challenge, so the next has to wait until {time}."
    ),
    Problem.NO_INVITING_ONESELF: phrase("You need no invitation yourself, so pick someone else."),
    Problem.NO_INVITING_EVERYONE: phrase(
        "An invitation cannot go to everyone: pick a member or a role."
    ),
    Problem.ROLE_NOT_MENTIONABLE: phrase(
        "That role is not open to be mentioned by anyone, so pick a member or another role."
    ),
    Problem.ALREADY_INVITED: phrase("That member or role has been invited to this table already."),
    Problem.INVITATION_FAILED: phrase(
        "The table is open, but Discord would not send the invitation."
    ),
    Problem.NO_TRY: phrase("You did not try that day's deal, but /daily has today's."),
    Problem.ALREADY_SHARED: phrase("You have shared this result already."),
    Problem.SHARING_FAILED: phrase("The bot cannot post here. Use /daily in another channel."),
    Problem.DAILY_IS_SECRET: phrase(
        "The daily deal's review opens at {time}, when all have played."
    ),
    Problem.MALFORMED: phrase("That control does not work any more."),
    Problem.NO_SUCH_GAME: phrase(
        "That game is over and gone, so start one with /solo, /challenge or /eights."
    ),
    Problem.DAMAGED: phrase(
        "That game could not be restored and counts for nobody: start another."
    ),
    Problem.NO_GAME: phrase(
        "You have no game here, so start one with /solo, /challenge or /eights."
    ),
    Problem.NO_TABLE: phrase("No table is open in this channel, but /eights opens one."),
    Problem.NOT_OVERDUE: phrase("They have until {time}. After that, this lets a stand-in play."),
    Problem.NO_THREADS_HERE: phrase("This channel cannot have threads, so leave that option out."),
    Problem.NO_THREADS_IN_DEMO: phrase(
        "The demo's page cannot enter a thread, so use /eights with thread: False."
    ),
    Problem.THREAD_FAILED: phrase(
        "Discord would not open a thread: try again, or use thread: False."
    ),
    Problem.THREAD_TOO_SOON: phrase("You can open one thread a minute, so try again at {time}."),
    Problem.REVIEW_UNDER_WAY: phrase(
        "Your last review is still being drawn, so try again in a few seconds."
    ),
    Problem.NOTHING_TO_REVIEW: phrase(
        "You have no finished deal here from the last 30 days: try /solo."
    ),
    Problem.NEEDS_MANAGE_MESSAGES: phrase(
        "You need the Manage Messages permission to do that. If you may use /end, type it again."
    ),
    Problem.NEEDS_MANAGE_SERVER: phrase(
        "You need the Manage Server permission to do that, so ask a manager. "
        "If you have just used /settings, type it again."
    ),
    Problem.DRAFT_GONE: phrase("Those choices are too old to be kept, so please make them again."),
    Problem.NO_OWN_RULES: phrase(
        "You have no rules of your own yet. The custom rules that you use next become My rules."
    ),
    Problem.CANNOT_POST_DAILY: phrase(
        "The daily post cannot go to {channel} until the bot has **{permissions}** there."
    ),
    Problem.NO_SUCH_ZONE: phrase(
        "That is not the name of one time zone. Type your country or a big city near you, and "
        "pick from the list."
    ),
    Problem.TOO_SLOW: phrase("The form took too long to open, so please ask for it again."),
    Problem.NOT_SHOWN: phrase("Discord would not show the answer, but no game is lost: try /hand."),
    Problem.ACTION_NOT_STORED: phrase(
        "The bot's database is full or locked, so nothing changed: try again shortly."
    ),
    Problem.ACTION_FAILED: phrase(
        "Something went wrong on our side and your game is as it was, so try again."
    ),
    Problem.STORAGE: phrase(
        "The bot's database is full or locked, so that could not be finished: try again shortly."
    ),
    Problem.FAULT: phrase(
        "Something went wrong on our side. No game is lost: /hand shows how it stands."
    ),
}
# The refusals that mean that the message which was pressed is out of date.
OUT_OF_DATE = (
    Reason.GAME_OVER,
    Reason.OUT_OF_DATE,
    Reason.ALREADY_STARTED,
    Reason.NOT_SEATED,
    TournamentReason.TOURNAMENT_OVER,
    Problem.MALFORMED,
    Problem.NO_SUCH_GAME,
    Problem.DAMAGED,
    Problem.DRAFT_GONE,
)

_PERMISSIONS = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
    "create_public_threads": phrase("Create Public Threads"),
    "attach_files": phrase("Attach Files"),
    "connect": phrase("Connect"),
}


def sentence(lang: Language, refused: Refusal) -> str:
    def in_text(detail: object) -> object:
        if isinstance(detail, Suit):
            return suit_name(lang, detail)
        if isinstance(detail, float):  # a moment on the wall clock
            return date_and_time(int(detail))
        if isinstance(detail, list):
            return permission_names(lang, detail)
        return written(lang, detail) if isinstance(detail, Rank) else detail

    gaps = {name: in_text(detail) for name, detail in refused.details.items()}
    return lang.say(_SENTENCES[refused.reason], **gaps)


def refusal(lang: Language, refused: Refusal, game_id: int | None = None) -> Screen:
    """An onlooker is offered a way in. A control that is out of date leads to the current game."""
    text = sentence(lang, refused)
    if refused.reason is Reason.NOT_SEATED:
        rules = [button(lang.say("How to play"), controls.ShowRules(game_id))] if game_id else []
        solo = button(lang.say("Try a quick hand"), controls.PlaySolo(), GREEN)
        return screen(Accent.WAIT, text, [*rules, solo])
    onward = [button(lang.say("My game"), controls.CurrentGame(), BLUE)]
    return screen(Accent.ALERT, text, onward * (refused.reason in OUT_OF_DATE))


def permission_names(lang: Language, missing: list[str]) -> str:
    return lang.listing([lang.say(_PERMISSIONS[name]) for name in missing])
