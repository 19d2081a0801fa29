/* Gives a language to each question that has none. A question of a few words says little by itself,
 * so the rest of the list is evidence too. */
#pragma once

#include "workflow/setup/question_list.h"

/* `usual` is the language of the panel so far, or NULL. It warns of the lines that it is unsure of,
 * and gives a sentence on what it did, or NULL where there was nothing to do. */
const char *question_languages_settle(QuestionList *list, const char *usual, Check *check);
