-- In DuckDB, from inside a run: its journal and its panel as tables. Only what rates.sql needs is read.
CREATE VIEW journal AS
FROM read_ndjson('observations.jsonl', columns = {
  id: 'TEXT', promptId: 'TEXT', status: 'TEXT', surface: 'TEXT', model: 'TEXT', collectionMethod: 'TEXT',
  sessionContext: 'TEXT', observedCountry: 'TEXT', locationMethod: 'TEXT', overviewPresent: 'BOOL',
  subject: 'STRUCT(id TEXT, domain TEXT, kind TEXT)',
  classification: 'STRUCT(mentioned BOOL, recommended BOOL, citationUrls TEXT[], identityCorrect BOOL)',
  ranking: 'STRUCT(explicitlyOrdered BOOL, subjectPosition INT)'
});
CREATE VIEW observations AS SELECT *, true AS sourcesKnown FROM journal;
CREATE VIEW prompts AS SELECT unnest(prompts, recursive := true) FROM read_json('panel.json');
