#include "site/examined_page.h"

#include "base/text.h"

#include <stdlib.h>

const char *const PAGE_STATE_NAMES[] = {
    "read",       "read_in_part", "thin",    "not_text", "challenge", "dead",        "error",
    "disallowed", "not_public",   "no_host", "no_reply", "copy_lost", "not_fetched", NULL};

static int compare_name(const void *name, const void *page) {
    return strcmp(name, ((const ExaminedPage *)page)->name);
}

const ExaminedPage *examined_pages_find(ExaminedPages pages, const char *name) {
    return pages.count ? bsearch(name, pages.items, pages.count, sizeof *pages.items, compare_name)
                       : NULL;
}

PageState examined_page_state(const ExaminedPage *page) {
    return page ? page->state : PAGE_NOT_FETCHED;
}

Maybe examined_page_names(const ExaminedPage *page, const char *subject_id) {
    if (!page)
        return MAYBE_UNKNOWN;
    FOR_EACH (brand, page->brands)
        if (text_equal(brand->subject_id, subject_id))
            return brand->is_doubtful ? MAYBE_UNKNOWN : MAYBE_YES;
    return page->state == PAGE_READ ? MAYBE_NO : MAYBE_UNKNOWN;
}

TextList examined_page_rivals(const ExaminedPage *page, const char *client_id, Arena *arena) {
    TextList ids = {0};
    for (size_t i = 0; page && i < page->brands.count; i++) {
        const NamedBrand *brand = &page->brands.items[i];
        if (!brand->is_doubtful && !text_equal(brand->subject_id, client_id))
            *LIST_ADD(arena, ids) = brand->subject_id;
    }
    return text_list_distinct(ids, arena);
}
