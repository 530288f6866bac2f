-- A person's last custom rules, which are offered to them as My rules.
ALTER TABLE preferences ADD COLUMN rules TEXT;
