/* Tells whether two texts are the same question. */
#pragma once

/* `text` without white space, with plain quotes, and normalised (NFKC). The caller frees it. */
char *same_question_key(const char *text);
