-- Where the snapshot's rows are in the target, as far as the plan has had to look.
CREATE TABLE places (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  object TEXT NOT NULL,
  target_id TEXT,
  state TEXT NOT NULL,                   -- a Place.State
  emptied INTEGER NOT NULL DEFAULT 0,    -- the bin does not list it, so its undelete is expected to fail
  held INTEGER NOT NULL,                 -- whether the snapshot has the row
  name TEXT,
  user_id TEXT,                          -- who deleted it and when, where known
  time TEXT,
  merged_into TEXT,
  arrived INTEGER NOT NULL DEFAULT 0,    -- it is back already, but its children and links may not be
  chosen INTEGER NOT NULL DEFAULT 0,
  anchor INTEGER NOT NULL DEFAULT 0,     -- it survives, and is staged only for its children's sake
  due INTEGER NOT NULL DEFAULT 0,        -- 1: its parents are yet to be followed; 2: its children too
  followed INTEGER NOT NULL DEFAULT 0,
  action TEXT,                           -- for a missing row that has been decided on
  reason TEXT,
  sighting TEXT
);
CREATE INDEX places_by_object ON places (object, number);
CREATE INDEX places_due ON places (object) WHERE due > followed;

-- The parents that a missing row cannot come back without.
CREATE TABLE needs (child TEXT, parent TEXT, PRIMARY KEY (child, parent)) WITHOUT ROWID;
CREATE INDEX needs_by_parent ON needs (parent);

-- The lookups of surviving rows that pointed at a row which comes back.
CREATE TABLE links (id TEXT, field TEXT, parent TEXT NOT NULL, PRIMARY KEY (id, field)) WITHOUT ROWID;

-- What becomes of single values. An undeleted row's lookups are here too, as UNDELETE.
CREATE TABLE cells (id TEXT, field TEXT, action TEXT NOT NULL, reason TEXT, old TEXT, now TEXT, PRIMARY KEY (id, field)) WITHOUT ROWID;

-- From the user's files.
CREATE TABLE listed (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE bad_values (id TEXT, field TEXT, value TEXT, PRIMARY KEY (id, field)) WITHOUT ROWID;
CREATE TABLE never (id TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE users (id TEXT PRIMARY KEY, name TEXT);

-- The finished plan, a line for each missing row and each value.
CREATE TABLE steps (number INTEGER PRIMARY KEY, action TEXT NOT NULL, object TEXT NOT NULL, id TEXT NOT NULL, name TEXT,
  field TEXT, old TEXT, now TEXT, reason TEXT, user TEXT, time TEXT);
CREATE INDEX steps_by_action ON steps (action, object, number);

-- What later snapshots saw in the target's recycle bin.
CREATE TABLE deletions (id TEXT PRIMARY KEY, user_id TEXT, time TEXT, merged_into TEXT) WITHOUT ROWID;

-- The users who can no longer be given rows.
CREATE TABLE former_users (id TEXT PRIMARY KEY) WITHOUT ROWID;
