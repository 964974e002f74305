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

-- The two hashes cover the file's rows in `symbols` and `edges`, which are rewritten only when they differ.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    role TEXT NOT NULL,
    lines INTEGER NOT NULL,
    parse_errors INTEGER NOT NULL,
    symbols INTEGER NOT NULL,
    edges INTEGER NOT NULL,
    calls_resolved INTEGER NOT NULL,
    calls_guessed INTEGER NOT NULL,
    calls_external INTEGER NOT NULL,
    calls_unknown INTEGER NOT NULL,
    symbols_hash INTEGER NOT NULL,
    edges_hash INTEGER NOT NULL
);

-- `id` is the file's id times 2^32 plus a hash of the name, so it survives edits and a file's rows lie together.
-- The stable id is `path::qualified_name` followed by `id_suffix`, or the path alone for a file.
CREATE TABLE symbols (
    id INTEGER PRIMARY KEY,
    file INTEGER GENERATED ALWAYS AS (id >> 32) VIRTUAL,
    name TEXT NOT NULL,
    qualified_name TEXT NOT NULL,
    id_suffix TEXT NOT NULL,
    kind TEXT NOT NULL,
    visibility TEXT NOT NULL,
    is_test INTEGER NOT NULL,
    parent INTEGER,
    line INTEGER NOT NULL,
    end_line INTEGER NOT NULL
);

-- `id` is the id of the file in which the edge is written, times 2^32, plus its position there.
CREATE TABLE edges (
    id INTEGER PRIMARY KEY,
    file INTEGER GENERATED ALWAYS AS (id >> 32) VIRTUAL,
    kind TEXT NOT NULL,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    line INTEGER NOT NULL,
    confidence TEXT NOT NULL
);

-- For each vault, by absolute path: what it was built from, and how its files looked afterwards.
CREATE TABLE outputs (
    path TEXT PRIMARY KEY,
    inputs INTEGER NOT NULL,
    disk INTEGER NOT NULL,
    pages INTEGER NOT NULL
) WITHOUT ROWID;

-- What the vault writer keeps so as not to render or read unchanged pages.
CREATE TABLE output_caches (path TEXT PRIMARY KEY, data BLOB NOT NULL);
