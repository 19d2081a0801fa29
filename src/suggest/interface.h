/* What came along with a paste but is not the answer: buttons, notices, the question, and lists of
 * sources. */
#pragma once

#include "suggest/words.h"

/* Removes such words, which must have their cues, and gives those that remain. */
Words interface_remove(Words words, const Markdown *markdown);
