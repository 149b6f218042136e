-- Beside these, a dataset has a table for each object. Only a stage fills more than _properties.

CREATE TABLE _properties (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE _rows (
  number INTEGER PRIMARY KEY,
  object TEXT NOT NULL,
  position INTEGER NOT NULL,           -- among the object's rows, from 1
  key TEXT NOT NULL,
  unusable INTEGER NOT NULL DEFAULT 0, -- it could not be read or masked
  level INTEGER NOT NULL DEFAULT 0,    -- in the load order
  target_id TEXT,
  settled INTEGER NOT NULL DEFAULT 0,  -- it stands for a row of the target's own
  digest INTEGER,
  fixed_digest INTEGER,
  outcome TEXT,
  code TEXT,                           -- these three are set for a problem row only
  message TEXT,
  fields TEXT
);

CREATE TABLE _links (
  child INTEGER NOT NULL,
  field TEXT NOT NULL,
  parent INTEGER NOT NULL,
  deferred INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (child, field)
) WITHOUT ROWID;

-- A timing has millis; an error has the number of its row and a code.
CREATE TABLE _log (time TEXT NOT NULL, step TEXT NOT NULL, object TEXT NOT NULL, millis INTEGER, number INTEGER, code TEXT, message TEXT NOT NULL);
CREATE UNIQUE INDEX _log_timings ON _log (time, step, object) WHERE millis IS NOT NULL;

CREATE TABLE _aims (number INTEGER PRIMARY KEY, operation TEXT NOT NULL, target_id TEXT NOT NULL, fields TEXT);
CREATE TABLE _sightings (number INTEGER PRIMARY KEY, sighting TEXT NOT NULL);

-- Parents whose place in the target was known when the stage was filled.
CREATE TABLE _known_parents (child INTEGER, field TEXT, target_id TEXT NOT NULL, PRIMARY KEY (child, field)) WITHOUT ROWID;

-- Keyed hashes of the distinctive originals of a page of rows, and of their fakes.
CREATE TABLE _fingerprints (number INTEGER PRIMARY KEY, originals BLOB, fakes BLOB);

CREATE TABLE _bodies (key TEXT, part INTEGER, bytes BLOB NOT NULL, PRIMARY KEY (key, part));

-- Matching. Every key is a keyed hash.
CREATE TABLE _key_parts (probe TEXT, position INTEGER, as_read TEXT, as_staged TEXT, PRIMARY KEY (probe, position)) WITHOUT ROWID;
CREATE TABLE _identities (object TEXT, key TEXT, number INTEGER, PRIMARY KEY (object, key, number)) WITHOUT ROWID;
CREATE TABLE _candidates (name TEXT, key TEXT, target_id TEXT, PRIMARY KEY (name, key, target_id)) WITHOUT ROWID;
CREATE TABLE _hits (object TEXT, target_id TEXT, number INTEGER, PRIMARY KEY (object, target_id, number)) WITHOUT ROWID;
CREATE TABLE _found_parents (child INTEGER, field TEXT, target_id TEXT, PRIMARY KEY (child, field)) WITHOUT ROWID;

-- Scratch space for working out the load order.
CREATE TABLE _waiting (child INTEGER, field TEXT, parent INTEGER, PRIMARY KEY (child, field)) WITHOUT ROWID;
CREATE INDEX _waiting_by_parent ON _waiting (parent);
CREATE TABLE _cyclic (child INTEGER, field TEXT, parent INTEGER, PRIMARY KEY (child, field)) WITHOUT ROWID;
CREATE INDEX _cyclic_by_parent ON _cyclic (parent);
CREATE TABLE _ready (number INTEGER PRIMARY KEY);
CREATE TABLE _reached (number INTEGER PRIMARY KEY);

-- Why a row's source could not give one of its values. A stage keeps this in _rows.
CREATE TABLE _errors (object TEXT, number INTEGER, error TEXT NOT NULL, PRIMARY KEY (object, number)) WITHOUT ROWID;

-- What the recycle bin of a snapshot's org held.
CREATE TABLE _deletions (object TEXT NOT NULL, id TEXT NOT NULL, user_id TEXT, time TEXT, merged_into TEXT);
CREATE INDEX _deletions_by_object ON _deletions (object);

-- The metadata that a snapshot keeps.
CREATE TABLE _components (type TEXT, name TEXT, xml TEXT NOT NULL, PRIMARY KEY (type, name));

-- The lookups of surviving rows that pointed at the rows of an archive set.
CREATE TABLE _cut_links (parent TEXT, id TEXT, field TEXT, object TEXT NOT NULL, PRIMARY KEY (parent, id, field)) WITHOUT ROWID;
