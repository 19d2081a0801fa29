/* Each action, with the step that it has reached. */
#pragma once

#include "model/action_state.h"
#include "render/page/page.h"

/* A table, and a sentence for each copy that is overruled. */
void render_action_list(ActionStates states, Medium medium, GString *out);
