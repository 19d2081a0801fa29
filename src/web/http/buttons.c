#include "web/http/buttons.h"

#include "base/text.h"

void buttons_press(WebRequest *request, const Button *buttons) {
    while (buttons->name && !text_equal(buttons->name, request_text(request, "do")))
        buttons++;
    if (buttons->name)
        buttons->act(request);
    else
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "The form does not say what to do.\nLoad the page again.");
}
