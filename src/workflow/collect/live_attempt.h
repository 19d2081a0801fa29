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
    Request next; /* what live_attempt_send sends */
    Arena *arena; /* holds all of this, and the filing */
    Micros began;
    HttpEnd end;       /* of the last transfer */
    const char *fault; /* the same in words, or NULL */
    Maybe should_retry;
    Micros retry_after; /* or -1 */

    /* Set by live_attempt_conclude. */
    Filing filing;
    ReplyVerdict verdict;
} LiveAttempt;

LiveAttempt *live_attempt_new(const Service *service, const Prompt *prompt);
void live_attempt_free(LiveAttempt *live_attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LiveAttempt, live_attempt_free)

void live_attempt_send(LiveAttempt *live_attempt, HttpPool *pool, void *tag);
/* Takes the reply, scrubbing it. True when another request should follow. */
bool live_attempt_receive(LiveAttempt *live_attempt, HttpReply *reply);
/* Makes a capture that passes every rule, whatever came back. */
void live_attempt_conclude(LiveAttempt *live_attempt, const Panel *panel);
/* Marks a concluded failure that is no outage. `others_work`: the engine answers other questions.
 */
void live_attempt_place_blame(LiveAttempt *live_attempt, bool others_work);
