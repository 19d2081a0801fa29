/* Decides that an answer's sources were not obtained, where that does not depend on its reader. */
#pragma once

#include "model/capture.h"

/* Takes a person's word that no source was shown, unless the answer itself cites one. */
void unknown_sources_note_none_shown(Capture *capture, Arena *arena);

/* After that, for an answer that a person pasted or saved, once its surface is set. `keeps_links`
 * is for a form that would hold any link that the page showed. */
void unknown_sources_judge_paste(Capture *capture, bool keeps_links, Arena *arena);

/* For every capture, just before it is stored. It leaves `sources_known` as no, or left out. */
void unknown_sources_settle(Capture *capture);
