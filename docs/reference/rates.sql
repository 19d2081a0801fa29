-- The summary rows of report.json, from the tables `observations` and `prompts`.
WITH answers AS (
  SELECT
    o.subject.id AS subjectId, o.subject.domain AS subjectDomain, o.subject.kind AS subjectKind,
    p.intent = 'identity' AS control, o.surface, o.model, o.collectionMethod, o.sessionContext,
    o.observedCountry, o.locationMethod, o.status, o.promptId,
    o.status = 'valid' AS valid,
    o.status = 'valid' AND p.intent = 'commercial' AS commercial,
    o.classification.mentioned AS mentioned,
    o.classification.recommended AS recommended,
    CASE WHEN o.sourcesKnown THEN len(o.classification.citationUrls) > 0 END AS cited,
    o.classification.identityCorrect AS identified,
    o.overviewPresent AS overview,
    o.ranking.explicitlyOrdered AS ordered,
    o.ranking.subjectPosition <= 3 AS topThree
  FROM observations o JOIN prompts p ON p.id = o.promptId
)
SELECT
  subjectId, subjectDomain, subjectKind, control, surface, model, collectionMethod, sessionContext,
  observedCountry, locationMethod,
  count(*) AS attempts,
  count(*) FILTER (WHERE valid) AS valid,
  count(*) FILTER (WHERE status = 'error') AS errors,
  count(*) FILTER (WHERE status = 'unavailable') AS unavailable,
  count(DISTINCT promptId) FILTER (WHERE valid) AS coverageCount,
  count(*) FILTER (WHERE mentioned) AS mentionCount,
  count(*) FILTER (WHERE cited) AS citationCount,
  count(cited) AS citationOf,
  count(*) FILTER (WHERE commercial AND recommended) AS recommendationCount,
  count(*) FILTER (WHERE commercial) AS recommendationOf,
  count(*) FILTER (WHERE identified) AS identityAccuracyCount,
  count(identified) AS identityAccuracyOf,
  count(*) FILTER (WHERE overview) AS overviewTriggerCount,
  count(overview) AS overviewTriggerOf,
  count(ordered) FILTER (WHERE commercial) AS rankingReviewedCount,
  count(*) FILTER (WHERE commercial AND ordered) AS topThreeOf,
  count(*) FILTER (WHERE commercial AND topThree) AS topThreeCount,
  -- A rate with no denominator is NULL, and never 0.
  1.0 * mentionCount / nullif(count(*) FILTER (WHERE valid), 0) AS mentionRate,
  1.0 * citationCount / nullif(citationOf, 0) AS citationRate,
  1.0 * recommendationCount / nullif(recommendationOf, 0) AS recommendationRate
FROM answers
GROUP BY ALL;
