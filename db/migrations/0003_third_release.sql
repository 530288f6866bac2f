-- A person's last custom rules, which are offered to them as My rules.
ALTER TABLE preferences ADD COLUMN rules TEXT;

-- The clock is chosen from its own menu, and is no part of a draft of rules.
ALTER TABLE drafts DROP COLUMN turn_seconds;
