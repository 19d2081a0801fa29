-- The tables of index.sqlite. A change here needs a new INDEX_VERSION in src/store/index.c.
CREATE TABLE ledger (
  n INTEGER PRIMARY KEY AUTOINCREMENT,
  digest INTEGER NOT NULL,
  note INTEGER NOT NULL
);
CREATE TABLE edition (token INTEGER NOT NULL);
INSERT INTO edition VALUES (random());

CREATE TABLE answers (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  captured INTEGER NOT NULL,
  prompt_id TEXT NOT NULL,
  cohort TEXT NOT NULL,
  intent TEXT NOT NULL,
  language TEXT NOT NULL,
  market TEXT NOT NULL,
  control INTEGER NOT NULL,
  surface TEXT NOT NULL,
  model TEXT NOT NULL,
  collection_method TEXT NOT NULL,
  session_context TEXT NOT NULL,
  observed_country TEXT,
  location_method TEXT NOT NULL,
  session_id TEXT NOT NULL,
  observed_at TEXT NOT NULL,
  outcome TEXT NOT NULL,
  reason TEXT,
  question TEXT NOT NULL,
  text TEXT,
  sources_known INTEGER NOT NULL
);
CREATE INDEX answers_by_id ON answers (id);

CREATE TABLE sources (
  n INTEGER NOT NULL,
  position INTEGER NOT NULL,
  answer_id TEXT NOT NULL,
  url TEXT,
  host TEXT,
  title TEXT,
  cited INTEGER NOT NULL,
  PRIMARY KEY (n, position)
) WITHOUT ROWID;

CREATE TABLE observations (
  n INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  answer_id TEXT NOT NULL,
  subject_id TEXT NOT NULL,
  subject_domain TEXT NOT NULL,
  status TEXT NOT NULL,
  -- The columns of src/model/labels.c go here.
  subject_position INTEGER,
  list_length INTEGER,
  claims INTEGER,
  reviewed_by TEXT,
  reviewed_at TEXT
);

CREATE TABLE facts (
  n INTEGER NOT NULL,
  position INTEGER NOT NULL,
  observation_id TEXT NOT NULL,
  claim TEXT NOT NULL,
  category TEXT NOT NULL,
  verdict TEXT NOT NULL,
  PRIMARY KEY (n, position)
) WITHOUT ROWID;

-- No `n` is ever used twice, so the words of a removed answer can stay: they lead to no row.
-- Short beginnings fit so many words that merging their lists at each search would be slow.
CREATE VIRTUAL TABLE search USING fts5 (
  question, answer, sources,
  content = '', prefix = '4 5',
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M* Co'"
);
INSERT INTO search (search, rank) VALUES ('hashsize', 16000000);
