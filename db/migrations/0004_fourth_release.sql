-- An announcement is owed until Discord accepts it. See `Posts` in db/play/posts.py.
ALTER TABLE games DROP COLUMN board_is_moving;
ALTER TABLE games ADD COLUMN announced_at REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN first_failed_at REAL;
ALTER TABLE games ADD COLUMN last_failed_at REAL;
ALTER TABLE games ADD COLUMN posting TEXT;
ALTER TABLE games ADD COLUMN posting_since REAL;
ALTER TABLE games ADD COLUMN shows TEXT;
ALTER TABLE tournaments DROP COLUMN board_is_moving;
ALTER TABLE tournaments ADD COLUMN announced_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN first_failed_at REAL;
ALTER TABLE tournaments ADD COLUMN last_failed_at REAL;
ALTER TABLE tournaments ADD COLUMN posting TEXT;
ALTER TABLE tournaments ADD COLUMN posting_since REAL;
ALTER TABLE tournaments ADD COLUMN shows TEXT;
UPDATE games SET announced = CASE
    WHEN announced IN ('challenge', 'result') OR announced GLOB 'turn *' THEN announced
    WHEN announced IS NULL AND board_id IS NOT NULL THEN 'board' END;
UPDATE tournaments SET announced = CASE
    WHEN announced = 'the champion' THEN 'result'
    WHEN announced IS NULL AND board_id IS NOT NULL THEN 'board' END;
-- The seat whose press brought the latest announcement about.
ALTER TABLE games ADD COLUMN caused_by INTEGER;
-- A slow turn now has to be in memory for its last call too.
UPDATE games SET due_at = min(due_at, deadline - clock / 4) WHERE ending IS NULL AND deadline;

-- Whether the bot can write in the game's channel unprompted. `guild_id` says where it began.
ALTER TABLE games ADD COLUMN has_bot INTEGER NOT NULL DEFAULT 1;
UPDATE games SET has_bot = 0 WHERE guild_id = 0;

-- The game that follows this one. It is no foreign key, since either can be deleted first.
ALTER TABLE games ADD COLUMN rematch_id INTEGER;
UPDATE games SET rematch_id = (
    SELECT min(later.id) FROM games AS later
    WHERE later.series_id = coalesce(games.series_id, games.id) AND later.id > games.id
    AND (later.ending IS NULL OR EXISTS (SELECT 1 FROM deals WHERE game_id = later.id)))
    WHERE owner_id IS NULL AND ending IS NOT NULL;
DROP INDEX rematches;
ALTER TABLE games DROP COLUMN series_id;

-- Every request of one person to another is an invitation. See db/play/invitations.py.
ALTER TABLE invitations ADD COLUMN place_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE invitations ADD COLUMN counts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN is_quiet INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN quiet_requests TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN quiet_requests TEXT NOT NULL DEFAULT '';

ALTER TABLE seats ADD COLUMN saw_cards INTEGER NOT NULL DEFAULT 1;
