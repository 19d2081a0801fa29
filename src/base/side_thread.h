/* Work that is done beside the caller's, where a thread can be had, and otherwise at once. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef struct {
    pthread_t thread;
    bool started;
} SideThread;

/* A thread is started only where it is `worth_it`. */
SideThread side_thread_start(void *(*work)(void *), void *context, bool worth_it);
/* Returns once the work is done. */
void side_thread_finish(SideThread side_thread);
