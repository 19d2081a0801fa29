/* One answer that was copied in several pieces, such as its text and then its sources. */
#pragma once

#include "base/check.h"
#include "model/capture.h"

/* Adds the text, sources, claims and limitations of `next` to those of `answer`. Both were read
 * from pastes, into the check's arena. False after a problem. */
bool paste_join(Capture *answer, const Capture *next, Check *check);
