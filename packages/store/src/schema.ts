/** Marks the file as ours: "ANAB". */
export const APPLICATION_ID = 0x414e4142

// Format 1, which a new store starts at too: a change to any table is a migration.
// Hashes are 32-byte blobs, times are Unix milliseconds, and nested values are JSON.
export const SCHEMA = `
CREATE TABLE objects (
  hash BLOB NOT NULL UNIQUE,
  deflated INTEGER NOT NULL,
  data BLOB NOT NULL
) STRICT;

CREATE TABLE runs (
  id TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  project TEXT,
  start_tree BLOB NOT NULL,
  start_layers TEXT,
  options TEXT NOT NULL,
  scripted INTEGER NOT NULL,
  archived INTEGER NOT NULL,
  hidden INTEGER NOT NULL,
  roots INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL
) STRICT;

CREATE TABLE steps (
  seq INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  run TEXT NOT NULL,
  branch TEXT NOT NULL,
  parent TEXT,
  base TEXT,
  merged TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  depth INTEGER NOT NULL,
  content BLOB NOT NULL,
  tree BLOB NOT NULL,
  layers TEXT,
  settings BLOB NOT NULL,
  reads TEXT NOT NULL,
  detail TEXT NOT NULL,
  checksum BLOB NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX steps_by_run ON steps (run);

CREATE TABLE branches (
  id TEXT PRIMARY KEY,
  run TEXT NOT NULL,
  number TEXT NOT NULL,
  label TEXT NOT NULL,
  parent TEXT,
  forked_from TEXT,
  head TEXT NOT NULL,
  status TEXT NOT NULL,
  result INTEGER,
  origin TEXT NOT NULL,
  call TEXT,
  instruction TEXT,
  inbox TEXT NOT NULL,
  settings BLOB NOT NULL,
  options TEXT NOT NULL,
  approval TEXT,
  in_flight TEXT,
  changes TEXT,
  archived INTEGER NOT NULL,
  hidden INTEGER NOT NULL,
  forks INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  active_ms INTEGER NOT NULL
) STRICT;
CREATE INDEX branches_by_run ON branches (run, parent);

CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL,
  branch TEXT NOT NULL,
  step TEXT NOT NULL,
  verdict TEXT NOT NULL,
  result TEXT NOT NULL
) STRICT;
CREATE INDEX results_by_step ON results (step);

CREATE TABLE checks (
  id INTEGER PRIMARY KEY,
  run TEXT NOT NULL,
  step TEXT NOT NULL,
  outcome TEXT NOT NULL
) STRICT;
CREATE INDEX checks_by_step ON checks (run, step);

CREATE TABLE spend (
  run TEXT NOT NULL,
  branch TEXT NOT NULL,
  step TEXT,
  model TEXT NOT NULL,
  input INTEGER NOT NULL,
  output INTEGER NOT NULL,
  cache_read INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cost_usd REAL,
  saved_usd REAL,
  imported INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX spend_by_branch ON spend (run, branch, step);

CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  type TEXT NOT NULL,
  run TEXT,
  subject TEXT
) STRICT;

CREATE TABLE preferences (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
`
