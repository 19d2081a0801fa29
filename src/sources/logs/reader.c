#include "sources/logs/reader.h"

#include "base/text.h"
#include "sources/logs/daily_counts.h"
#include "sources/logs/visitor.h"

enum { STATUS_SWITCHING = 101 };

/* From 1990 to 2100. A time outside is a fault, and would stretch the log's period. */
static const Micros EARLIEST = 7305 * MICROS_A_DAY, LATEST = 47482 * MICROS_A_DAY;

struct LogReader {
    const char *name;
    TextList sites;
    Problems *problems;
    JsonParser *parser;
    Visitors *visitors;
    DailyCounts *counts;

    size_t lines, of_kind[LINE_KINDS], first_of_kind[LINE_KINDS];
    size_t own, foreign; /* requests */
    bool has_referers;
    Micros first, last;

    size_t length; /* of the line so far, even where `line` has no room for it */
    char line[LOG_LINE_BYTES_MAX + JSON_PADDING];
};

LogReader *log_reader_new(const char *name, TextList sites, Problems *problems) {
    LogReader *reader = g_new0(LogReader, 1);
    reader->name = name;
    reader->sites = sites;
    reader->problems = problems;
    reader->parser = json_parser_new();
    reader->visitors = visitors_new(sites);
    reader->counts = daily_counts_new();
    reader->first = LATEST;
    return reader;
}

void log_reader_free(LogReader *reader) {
    json_parser_free(reader->parser);
    visitors_free(reader->visitors);
    daily_counts_free(reader->counts);
    g_free(reader);
}

/* Docker and system logs put a prefix before a line of JSON. */
static LineKind read_line(LogReader *reader, LogRequest *request) {
    if (reader->length > LOG_LINE_BYTES_MAX)
        return LINE_UNREADABLE;
    char *line = reader->line, *end = line + reader->length;
    while (end > line && g_ascii_isspace(end[-1]))
        end--;
    *end = '\0';
    if (end == line)
        return LINE_OTHER;
    if (g_str_has_prefix(line, TEXT_BOM))
        line += strlen(TEXT_BOM);
    const char *quote = end[-1] == '}' ? strchr(line, '"') : NULL;
    const char *brace = quote ? memchr(line, '{', (size_t)(quote - line)) : NULL;
    LineKind kind = brace ? log_read_json(brace, end, reader->parser, request)
                          : log_read_combined(line, end, request);
    if (kind != LINE_REQUEST)
        return kind;
    if (request->at < EARLIEST || request->at >= LATEST)
        return LINE_UNREADABLE;
    /* A WebSocket is logged when it closes, under the time at which it opened, and would make a
     * rotated log seem to overlap the one before. */
    return request->status == STATUS_SWITCHING ? LINE_OTHER : kind;
}

/* A request through a proxy has its host in its target, and is left with only its path. */
static const char *site_of(LogReader *reader, LogRequest *request) {
    const char *scheme_end = *request->target == '/' ? NULL : strstr(request->target, "://");
    if (!scheme_end)
        return visitors_site(reader->visitors, request->host, strlen(request->host));
    const char *host = scheme_end + strlen("://");
    size_t length = strcspn(host, "/?#");
    request->target = host[length] == '/' ? host + length : "/";
    return visitors_site(reader->visitors, host, length);
}

static bool count_request(LogReader *reader, LogRequest *request) {
    const char *site = site_of(reader, request);
    if (!site) {
        reader->foreign++;
        return true;
    }
    reader->own++;
    reader->has_referers = reader->has_referers || request->referer;
    reader->first = MIN(reader->first, request->at);
    reader->last = MAX(reader->last, request->at);
    const Crawler *crawler = visitors_crawler(reader->visitors, request);
    const Assistant *assistant = crawler ? NULL : visitors_referrer(reader->visitors, request);
    if ((!crawler && !assistant) || *request->target != '/')
        return true;
    CountedRequest counted = {crawler ? crawler->token : assistant->id,
                              crawler != NULL,
                              crawler ? request->status : 0,
                              request->at,
                              site,
                              request->target,
                              log_path_length(request->target)};
    return daily_counts_add(reader->counts, &counted) ||
           problems_add(reader->problems, RULE_LIMIT, IN_FILE(reader->name),
                        "The log has more than %s different daily counts.\n"
                        "Split it into shorter periods, and import each.",
                        NUMBER(LOG_ROWS_MAX));
}

static bool end_line(LogReader *reader) {
    LogRequest request;
    LineKind kind = read_line(reader, &request);
    reader->length = 0;
    reader->lines++;
    if (!reader->of_kind[kind]++)
        reader->first_of_kind[kind] = reader->lines;
    return kind != LINE_REQUEST || count_request(reader, &request);
}

bool log_reader_add(LogReader *reader, const char *bytes, size_t length) {
    for (const char *end = bytes + length; bytes < end;) {
        const char *line_end = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t part = (size_t)((line_end ? line_end : end) - bytes);
        if (reader->length + part <= LOG_LINE_BYTES_MAX)
            memcpy(reader->line + reader->length, bytes, part);
        reader->length += part;
        if (!line_end)
            break;
        if (!end_line(reader))
            return false;
        bytes = line_end + 1;
    }
    return true;
}

bool log_recognise(const char *bytes, size_t length) {
    if (length >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0)
        return true;
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(LogReader) reader = log_reader_new(NULL, (TextList){0}, ignored);
    log_reader_add(reader, bytes, length);
    end_line(reader);
    return reader->of_kind[LINE_REQUEST] || reader->of_kind[LINE_WITHOUT_AGENT] ||
           g_strstr_len(bytes, (gssize)length, "\"ClientRequest") ||
           g_strstr_len(bytes, (gssize)length, "{\"level\":\"");
}

static bool refuse(const LogReader *reader) {
    Place place = IN_FILE(reader->name);
    if (reader->foreign)
        return problems_add(reader->problems, RULE_LOG_FORMAT, place,
                            "Every request in this log is for another site than %s.\n"
                            "Import that site's log, or add this domain to the brand's other "
                            "domains.",
                            reader->sites.items[0]);
    if (reader->of_kind[LINE_WITHOUT_AGENT])
        return problems_add(reader->problems, RULE_LOG_FORMAT, place,
                            "This log has no user agents or referrers, as in the “common” format, "
                            "so it cannot tell a crawler from a person.\n"
                            "Ask for the “combined” format, or at Cloudflare for the fields "
                            "ClientRequestUserAgent and ClientRequestReferer.");
    return problems_add(reader->problems, RULE_LOG_FORMAT, place,
                        "No line of this file is a request with its time, address and status.\n"
                        "Give an access log in the “combined” format, in Caddy's JSON, or from "
                        "Cloudflare with EdgeStartTimestamp, ClientRequestURI and "
                        "EdgeResponseStatus.");
}

static void warn_of_left_out(const LogReader *reader) {
    Problems *problems = reader->problems;
    const size_t *count = reader->of_kind, *first = reader->first_of_kind;
    if (count[LINE_UNREADABLE])
        problems_add(problems, RULE_LOG_SKIPPED, (Place){reader->name, first[LINE_UNREADABLE]},
                     "Lines that could not be read are left out: %s of %s, and this is the first.\n"
                     "If they are many, check that the file is an access log in one format.",
                     NUMBER(count[LINE_UNREADABLE]), NUMBER(reader->lines));
    if (count[LINE_WITHOUT_AGENT])
        problems_add(problems, RULE_LOG_SKIPPED, (Place){reader->name, first[LINE_WITHOUT_AGENT]},
                     "Lines with no user agent are left out: %s of %s, and this is the first.\n"
                     "Have the server write all of its log in the “combined” format.",
                     NUMBER(count[LINE_WITHOUT_AGENT]), NUMBER(reader->lines));
    if (reader->foreign)
        problems_add(problems, RULE_LOG_SKIPPED, IN_FILE(reader->name),
                     "Requests for other sites than %s are left out: %s.\n"
                     "If one of those sites is the brand's, add it to the brand's other domains.",
                     reader->sites.items[0], NUMBER(reader->foreign));
    size_t without_page = daily_counts_without_page(reader->counts);
    if (without_page)
        problems_add(problems, RULE_LOG_SKIPPED, IN_FILE(reader->name),
                     "Some requests count in the totals but under no page, as their addresses are "
                     "too many or too long: %s.\n"
                     "To keep more pages, split the log into shorter periods.",
                     NUMBER(without_page));
}

bool log_reader_finish(LogReader *reader, TrafficImport *import, Arena *arena) {
    if (reader->length && !end_line(reader))
        return false;
    if (!reader->own)
        return refuse(reader);
    warn_of_left_out(reader);
    import->origin = ORIGIN_LOG;
    import->first = moment_from(reader->first, arena);
    import->last = moment_from(reader->last, arena);
    import->from = arena_strdup(arena, DAY_TEXT(time_day(reader->first)));
    import->to = arena_strdup(arena, DAY_TEXT(time_day(reader->last)));
    daily_counts_fill(reader->counts, import, arena);
    if (!import->crawls.count && !import->referrals.count)
        problems_add(reader->problems, RULE_LIKELY_SLIP, IN_FILE(reader->name),
                     "No request in this log is from an AI crawler or an assistant. Requests that "
                     "were read: %s.\n"
                     "A CDN or a firewall may answer those before they reach the server, so ask "
                     "for its log, or for one of a longer period.",
                     NUMBER(reader->own));
    if (!import->crawls.count)
        LIST_SET_EMPTY(arena, import->crawls);
    if (!import->referrals.count && reader->has_referers)
        LIST_SET_EMPTY(arena, import->referrals);
    return true;
}
