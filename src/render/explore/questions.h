/* The list of questions, and one question's figures and history. */
#pragma once

#include "measure/question_list.h"
#include "render/explore/explorer.h"

void explore_questions(Explorer *explorer);
/* All but its answers. */
void explore_question(Explorer *explorer, const QuestionDetail *question);
