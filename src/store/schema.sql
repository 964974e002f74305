-- What the other tables, and the outputs on disk, were derived from.
CREATE TABLE digests (key TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;

-- Every source file that was read. `skipped` is JSON, and then there are no facts.
CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stamp INTEGER NOT NULL,
    sha256 BLOB NOT NULL,
    marks INTEGER NOT NULL,
    skipped TEXT
);

-- A file's hash and facts in postcard, then a checksum. Apart from `sources`, so that scanning that stays quick.
CREATE TABLE facts (source INTEGER PRIMARY KEY, data BLOB NOT NULL);

-- What the names in each of the graph's files stand for, then a checksum. `digest` is that of all that it read.
CREATE TABLE resolutions (file INTEGER PRIMARY KEY, digest INTEGER NOT NULL, data BLOB NOT NULL);

-- The graph and what goes with it, each in postcard and cut into pieces. A piece ends in a checksum.
CREATE TABLE parts (name TEXT NOT NULL, position INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (name, position));

-- For each vault, by absolute path: what it was built from, and how its files looked afterwards.
CREATE TABLE outputs (
    path TEXT PRIMARY KEY,
    inputs INTEGER NOT NULL,
    disk INTEGER NOT NULL,
    pages INTEGER NOT NULL
) WITHOUT ROWID;

-- What the vault writer keeps so as not to render or read unchanged pages.
CREATE TABLE output_caches (path TEXT PRIMARY KEY, data BLOB NOT NULL);
