-- Fingerprints are kept eight bytes each in blobs, as a row for each costs ten times the work.
-- A role is 1 for originals and 2 for fakes.

-- In the order of their coming, until they are shelved.
CREATE TABLE arrivals (number INTEGER PRIMARY KEY, role INTEGER NOT NULL, fingerprints BLOB NOT NULL);

-- In order and without repeats. A shelf is the first bits that they share.
CREATE TABLE shelves (role INTEGER, shelf INTEGER, fingerprints BLOB NOT NULL, PRIMARY KEY (role, shelf));

INSERT INTO arrivals (role, fingerprints)
SELECT role, unhex(group_concat(printf('%016x', fingerprint), ''))
FROM fingerprints JOIN (SELECT 1 AS role UNION SELECT 2) ON roles & role
GROUP BY role, fingerprint >> 54;
DROP TABLE fingerprints;
