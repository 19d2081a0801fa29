/* What a fetched page says, or why it was not read, in words. */
#pragma once

#include "measure/source_list.h"
#include "render/explore/explorer.h"

/* "it refused geoloop with a challenge page". NULL for one that was read. `page` may be NULL. */
const char *cited_page_why_unread(const ExaminedPage *page, Arena *arena);
/* A sentence on one fault. */
const char *cited_page_fault_text(const PageFault *fault, Arena *arena);
/* "Names 3 rivals and not Quillfern", or "Not read". `page` may be NULL. */
const char *cited_page_verdict(const ExaminedPage *page, const char *client_id, const char *client,
                               Arena *arena);

/* Of a fetch's saved copy, within a run of the workbench. */
const char *saved_copy_path(const FetchedPage *fetch, Arena *arena);
/* Its day, which opens it. */
Cell saved_copy_cell(const Explorer *explorer, const FetchedPage *fetch);

/* The verdict, with the rivals or the reason, and the day that opens the copy. */
Cell cited_page_cell(const Explorer *explorer, const Source *source);
/* A paragraph with links. */
void cited_page_put_remark(Explorer *explorer, Cell remark);
/* A section with each tracked brand, and the sentence in which the page names it. */
void cited_page_put(Explorer *explorer, const Source *source);
