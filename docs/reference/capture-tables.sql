-- After journal-tables.sql, in a run that has captures: marks the answers whose sources are unknown.
CREATE OR REPLACE VIEW observations AS
SELECT journal.*, coalesce(captures.sourcesKnown, true) AS sourcesKnown
FROM journal
LEFT JOIN read_ndjson('captures.jsonl', columns = {id: 'TEXT', sourcesKnown: 'BOOL'}) captures
  ON captures.id = split_part(journal.id, '/', 1);
