/* One attempt at one question, live: its requests in turn, and then its capture and evidence. */
#pragma once

#include "base/os/http.h"
#include "workflow/capture/filing.h"
#include "workflow/capture/keys.h"

/* An engine that is ready to be asked. It borrows all it points to. */
typedef struct {
    const Engine *engine;
    const Adapter *adapter;
    const Keys *keys;
    Credential credential;
} Service;

/* Holds the engine against its adapter and the panel. With `keys`, finds its key too. */
bool service_prepare(Service *service, const Engine *engine, const Panel *panel, Keys *keys,
                     Problems *problems);
/* A request's whole address, without any key. */
const char *service_url(const Service *service, const Request *request, Arena *arena);

typedef struct {
    const Service *service;
    Exchange exchange;
    Request next; /* what asking_send sends */
    Arena *arena; /* holds all of this, and the filing */
    Micros began;
    HttpEnd end;       /* of the last transfer */
    const char *fault; /* the same in words, or NULL */
    Maybe should_retry;
    Micros retry_after; /* or -1 */

    /* Set by asking_conclude. */
    Filing filing;
    Reading reading;
} Asking;

Asking *asking_new(const Service *service, const Prompt *prompt);
void asking_free(Asking *asking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Asking, asking_free)

void asking_send(Asking *asking, HttpPool *pool, void *tag);
/* Takes the reply, scrubbing it. True when another request should follow. */
bool asking_receive(Asking *asking, HttpReply *reply);
/* Makes a capture that passes every rule, whatever came back. */
void asking_conclude(Asking *asking, const Panel *panel);
