#include "workflow/team/sign_in.h"

#include "base/os/digest.h"
#include "base/os/random_secret.h"
#include "base/text.h"
#include "store/people.h"

enum { SECRET_BYTES = 32 };

/* The secret, or NULL after a problem. */
static const char *issue(HashedSecret *stored, Micros expires_at, Arena *arena,
                         Problems *problems) {
    const char *secret = random_secret(SECRET_BYTES, arena, problems);
    if (secret)
        *stored = (HashedSecret){arena_strdup(arena, digest_of_text(secret).hex),
                                 moment_from(expires_at, arena)};
    return secret;
}

/* Hashes are compared, so the time that this takes tells nothing about a secret. */
static bool opens(const HashedSecret *stored, const Digest *hash, Micros now) {
    return hashed_secret_is_live(stored, now) && text_equal(stored->hash, hash->hex);
}

const char *sign_in_make_link(const People *people, Person *person, Micros now, Arena *arena,
                              Problems *problems) {
    person->link = ARENA_NEW(arena, HashedSecret, 1);
    const char *secret = issue(person->link, now + LINK_DAYS * MICROS_A_DAY, arena, problems);
    return secret ? arena_printf(arena, "%s/" SIGN_IN_WORD "/%s",
                                 people->public_url ? people->public_url : "", secret)
                  : NULL;
}

Person *sign_in_find_link(const People *people, const char *secret, Micros now) {
    Digest hash = digest_of_text(secret ? secret : "");
    FOR_EACH (person, people->people)
        if (opens(person->link, &hash, now))
            return person;
    return NULL;
}

Person *sign_in_find_session(const People *people, const char *secret, Micros now) {
    Digest hash = digest_of_text(secret ? secret : "");
    FOR_EACH (person, people->people)
        FOR_EACH (session, person->sessions)
            if (opens(session, &hash, now))
                return person;
    return NULL;
}

/* Keeps the latest `most` sessions that still work, but for the one with that secret. */
static void prune_sessions(Person *person, const char *ended, size_t most, Micros now,
                           Arena *arena) {
    Digest hash = digest_of_text(ended);
    Person old = *person;
    person->sessions.items = NULL;
    person->sessions.count = 0;
    for (size_t i = old.sessions.count - MIN(old.sessions.count, most); i < old.sessions.count; i++)
        if (hashed_secret_is_live(&old.sessions.items[i], now) &&
            !opens(&old.sessions.items[i], &hash, now))
            *LIST_ADD(arena, person->sessions) = old.sessions.items[i];
}

const char *sign_in_redeem(const char *folder, const char *link, Micros now, Arena *arena,
                           Problems *problems) {
    g_autoptr(FolderLock) lock = people_lock(folder, problems);
    People *people = lock ? people_read(folder, arena, problems) : NULL;
    Person *person = people ? sign_in_find_link(people, link, now) : NULL;
    if (!person)
        return NULL;
    person->link = NULL;
    prune_sessions(person, "", SESSIONS_MAX - 1, now, arena);
    const char *secret = issue(LIST_ADD(arena, person->sessions), now + SESSION_DAYS * MICROS_A_DAY,
                               arena, problems);
    return secret && people_write(people, folder, problems) ? secret : NULL;
}

bool sign_in_end_session(const char *folder, const char *secret, Micros now, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(FolderLock) lock = people_lock(folder, problems);
    People *people = lock ? people_read(folder, arena, problems) : NULL;
    Person *person = people ? sign_in_find_session(people, secret, now) : NULL;
    if (!person)
        return people != NULL;
    prune_sessions(person, secret, SESSIONS_MAX, now, arena);
    return people_write(people, folder, problems);
}
