/* A form with several buttons, which sends the name of the pressed one as its field "do". */
#pragma once

#include "web/http/request.h"

typedef struct {
    const char *name;
    void (*act)(WebRequest *request);
} Button;

/* Acts as the pressed one says. The last button has no name. */
void buttons_press(WebRequest *request, const Button *buttons);
