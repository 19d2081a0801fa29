/* The numbered lists of sources that ChatGPT and Perplexity put after a copied answer. */
#pragma once

#include "sources/common/prose.h"

/* Appends `text` with its markers as chips, and without the list, unless that is Markdown's own
 * and so does not show. A source that no marker names is merely retrieved. Refuses the lists of
 * several answers. */
bool paste_write_numbered(Prose *prose, const char *text, Check *check);
