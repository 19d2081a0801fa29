// Invented downloads, in the form that each tool gives them.
export const lines = (...rows) => rows.flat().join("\n") + "\n";

const RULE = "# ----------------------------------------";
export const ga4Period = (from = "20240901", to = "20240930", segment = "All Users") => [
  "# ",
  `# ${segment}`,
  `# Start date: ${from}`,
  `# End date: ${to}`,
];
export const ga4 = (rows, period = ga4Period()) =>
  lines(
    RULE,
    "# Traffic acquisition",
    "# Account: B",
    "# Property: Brindle, UK",
    RULE,
    period,
    rows,
  );

export const ACQUISITION = [
  "Session source / medium,Landing page + query string,Sessions,Engagement rate,Key events",
  "(direct) / (none),/,9000,0.5,40",
  "google / organic,/,4000,0.61,31",
  "chatgpt.com / referral,/plans?email=ann@brindle.example,1200,0.7,2.5",
  "chatgpt.com / (not set),/plans#yearly,30,0.7,1",
  "chat.openai.com / referral,(not set),4,0,0",
  "www.perplexity.ai / referral,/blog/late-payers,17,1,",
  "(direct) / ai-assistant,/,5,1,0",
  "notchatgpt.com / referral,/,6,1,0",
  "newsletter / chatgpt,/,7,1,0",
];

export const PLAUSIBLE = {
  "browsers.csv": lines("name,visitors", "Firefox,80"),
  "referrers.csv": lines("name,visitors,bounce_rate,visit_duration", "chatgpt.com/c,11,50,30"),
  "sources.csv": lines(
    "name,visitors,bounce_rate,visit_duration",
    "Direct / None,300,50,30",
    "ChatGPT,21,40,61",
    "chatgpt.com,3,40,61",
    "Google Gemini,2,,",
  ),
  "utm_sources.csv": lines("name,visitors,bounce_rate,visit_duration", "chatgpt.com,18,50,30"),
  "visitors.csv": lines(
    "date,visitors,pageviews,visits",
    "2024-09-01,200,9,9",
    "2024-09-02,126,9,9",
  ),
};
