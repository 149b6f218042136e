CREATE TABLE objects (name TEXT PRIMARY KEY, same INTEGER NOT NULL);

CREATE TABLE rows (
  number INTEGER PRIMARY KEY,
  object TEXT NOT NULL,
  id TEXT NOT NULL,
  change TEXT NOT NULL,
  name TEXT,
  user_id TEXT,
  time TEXT, -- spelt as a datetime's value, which sorts by time
  in_bin INTEGER NOT NULL DEFAULT 0,
  heir TEXT -- the row that it was merged into or restored as
);
CREATE INDEX rows_by_id ON rows (id);

CREATE TABLE cells (row INTEGER, field TEXT, old TEXT, new TEXT, PRIMARY KEY (row, field)) WITHOUT ROWID;

CREATE TABLE users (id TEXT PRIMARY KEY, name TEXT, username TEXT);

-- Scratch space: the Ids of the object in hand that both sides have.
CREATE TABLE seen (id TEXT PRIMARY KEY) WITHOUT ROWID;
