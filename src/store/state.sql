CREATE TABLE questions (
    id INTEGER PRIMARY KEY,
    asked_at TEXT NOT NULL,
    question TEXT NOT NULL,
    confidence TEXT NOT NULL,
    citations INTEGER NOT NULL
);

-- In the next three, `value` is JSON of the shape that `kind` names.
CREATE TABLE module_records (kind TEXT NOT NULL, path TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, path));
CREATE TABLE process_records (kind TEXT NOT NULL, owner TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (kind, owner));
CREATE TABLE module_events (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, path TEXT NOT NULL, value TEXT NOT NULL
);
CREATE INDEX module_events_by_kind ON module_events (kind, id);
