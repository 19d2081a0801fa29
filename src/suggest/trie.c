#include "suggest/trie.h"

#include <glib.h>

typedef struct {
    uint32_t key; /* the parent and the byte; 0 for a free slot */
    TrieNode child;
} Edge;

/* All edges lie in one open-addressed table, which is at most a quarter full. */
struct Trie {
    Edge *edges;
    unsigned bits;
    uint32_t size;
};

static Edge *slot_of(const Trie *trie, uint32_t key) {
    uint32_t mask = (1U << trie->bits) - 1;
    uint32_t slot = (key * 0x9E3779B1U) >> (32 - trie->bits);
    while (trie->edges[slot].key && trie->edges[slot].key != key)
        slot = (slot + 1) & mask;
    return &trie->edges[slot];
}

static uint32_t key_of(TrieNode node, char byte) {
    return node << 8 | (unsigned char)byte;
}

static void grow(Trie *trie) {
    g_autofree Edge *old = trie->edges;
    size_t count = (size_t)1 << trie->bits++;
    trie->edges = g_new0(Edge, count * 2);
    for (size_t i = 0; i < count; i++)
        if (old[i].key)
            *slot_of(trie, old[i].key) = old[i];
}

Trie *trie_new(void) {
    Trie *trie = g_new(Trie, 1);
    *trie = (Trie){g_new0(Edge, 256), 8, TRIE_ROOT + 1};
    return trie;
}

void trie_free(Trie *trie) {
    g_free(trie->edges);
    g_free(trie);
}

TrieNode trie_add(Trie *trie, TrieNode node, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((size_t)trie->size * 4 > (size_t)1 << trie->bits)
            grow(trie);
        Edge *edge = slot_of(trie, key_of(node, bytes[i]));
        if (!edge->key)
            *edge = (Edge){key_of(node, bytes[i]), trie->size++};
        node = edge->child;
    }
    return node;
}

TrieNode trie_walk(const Trie *trie, TrieNode node, const char *bytes, size_t length) {
    for (size_t i = 0; i < length && node; i++)
        node = slot_of(trie, key_of(node, bytes[i]))->child;
    return node;
}

uint32_t trie_size(const Trie *trie) {
    return trie->size;
}
