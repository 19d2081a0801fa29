/* A set of byte strings that is walked a piece at a time, at a cost that does not depend on how
 * many it holds. Nodes are numbered, so a caller keeps its values in an array beside it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Trie Trie;
typedef uint32_t TrieNode;

enum { TRIE_NONE, TRIE_ROOT };

Trie *trie_new(void);
void trie_free(Trie *trie);

/* The node that `bytes` lead to from `node`, made if need be. */
TrieNode trie_add(Trie *trie, TrieNode node, const char *bytes, size_t length);
/* The same, but TRIE_NONE when there is none. */
TrieNode trie_walk(const Trie *trie, TrieNode node, const char *bytes, size_t length);
/* One more than the highest node. */
uint32_t trie_size(const Trie *trie);
