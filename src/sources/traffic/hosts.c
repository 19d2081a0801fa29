#include "sources/traffic/hosts.h"

#include "base/url.h"

typedef struct {
    TextList sites;
    bool has_own;
    Host foreign; /* the first, or empty */
} NamedHosts;

static void note_host(NamedHosts *named, const char *name) {
    Host host;
    if (g_hostname_is_ip_address(name) || !domain_parse(name, &host))
        return;
    bool is_own = false;
    FOR_EACH (site, named->sites)
        is_own = is_own || host_is_within(host.name, *site);
    named->has_own = named->has_own || is_own;
    if (!is_own && !*named->foreign.name)
        named->foreign = host;
}

static void note_column(NamedHosts *named, ExportTables tables, ExportColumn column) {
    FOR_EACH (table, tables)
        FOR_EACH (row, table->sheet.rows) {
            const char *cell = table_cell(table, row, column);
            Host host;
            if (column == COLUMN_HOST)
                note_host(named, cell);
            else if (url_parse_web(cell, &host))
                note_host(named, host.name);
        }
}

/* A property is often named like "www.acme.example - GA4". "Acme.ai" may be only a brand's name. */
static void note_scope(NamedHosts *named, const char *scope) {
    g_auto(GStrv) words = g_strsplit_set(scope, " ,/()", -1);
    for (char **word = words; *word; word++) {
        const char *ending = strrchr(*word, '.');
        if (ending && g_ascii_islower(**word) && g_ascii_islower(ending[1]))
            note_host(named, *word);
    }
}

void export_check_hosts(ExportTables tables, const char *scope, TextList sites, Check *check) {
    if (!sites.count)
        return;
    NamedHosts named = {sites};
    note_column(&named, tables, COLUMN_HOST);
    bool counts_others = *named.foreign.name;
    note_column(&named, tables, COLUMN_PAGE);
    note_column(&named, tables, COLUMN_LANDING_PAGE);
    if (scope && !named.has_own)
        note_scope(&named, scope);
    if (*named.foreign.name && !named.has_own)
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "This file seems to be another site's: it names %s, and never %s.\n"
                     "If so, remove the import. If that site is the brand's, add it to the "
                     "brand's other domains.",
                     named.foreign.name, sites.items[0]);
    else if (counts_others)
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "This file also counts visits to other sites than %s, such as %s.\n"
                     "To leave those out, remove the import, and download the report with a "
                     "filter on the host name.",
                     sites.items[0], named.foreign.name);
}
