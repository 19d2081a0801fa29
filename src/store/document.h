/* Files that are wholly one JSON object or list, as an editor or a script saves them. */
#pragma once

#include "store/record_input.h"

/* Rewrites such a source with one record on each line, in bounded memory, and leaves any other as
 * it is. Only brackets and quotes are followed here; the parser judges each record later. */
bool document_split(RecordInput *source, Problems *problems);
