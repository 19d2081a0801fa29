/* What a page asks of crawlers: robots rules and a canonical address, in its headers and tags. */
#pragma once

#include "base/markup/html.h"
#include "site/page_reading.h"

/* Adds a fault for each that holds the page back. `root` is NULL for what is not HTML. */
void page_controls_read(const PageReply *reply, const HtmlNode *root, PageReading *reading,
                        Arena *arena);
