#include "workflow/client/brand.h"

static Brand brand_of_roster(const Roster *roster, const Panel *panel, Arena *arena) {
    const Tracked *own = roster_client(roster);
    Brand brand = {.sample = panel->sample};
    if (!own)
        return brand;
    brand.name = arena_strdup(arena, own->subject.name);
    *LIST_ADD(arena, brand.sites) = arena_strdup(arena, own->domain);
    FOR_EACH (site, own->sites)
        *LIST_ADD(arena, brand.sites) = arena_strdup(arena, *site);
    return brand;
}

Brand brand_of_panel(const Panel *panel, Arena *arena) {
    g_autoptr(Roster) roster = roster_of_panel(panel);
    return brand_of_roster(roster, panel, arena);
}

Brand brand_of_run(const Run *run, Arena *arena, Problems *problems) {
    g_autoptr(Problems) found = problems_new();
    g_autoptr(Roster) roster = run_read_roster(run, found);
    problems_pass_failures(problems, found);
    return roster ? brand_of_roster(roster, run->panel, arena) : brand_of_panel(run->panel, arena);
}

Brand brand_of_history(const History *history, Problems *problems) {
    g_autoptr(Problems) found = problems_new();
    Brand brand = {0};
    for (size_t i = history->cycles.count; i-- > 0;) {
        const Run *run = history_open(history, &history->cycles.items[i], found);
        Brand own = run ? brand_of_run(run, history->arena, found) : (Brand){0};
        brand.name = brand.name ? brand.name : own.name;
        brand.sample |= own.sample;
        FOR_EACH (site, own.sites)
            *LIST_ADD(history->arena, brand.sites) = *site;
    }
    problems_pass_failures(problems, found);
    return brand;
}

bool brands_differ(Brand a, Brand b) {
    FOR_EACH (site, a.sites)
        if (text_list_has(b.sites, *site))
            return false;
    return a.name && b.name;
}

const char *brand_describe(Brand brand, Arena *arena) {
    return brand.name ? arena_printf(arena, "%s (%s)", brand.name, brand.sites.items[0])
                      : "no brand";
}
