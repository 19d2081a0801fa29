/* A bag (BagIt 1.0, RFC 8493) is a folder of files with a manifest of their SHA-256. Its digest is
 * that of tagmanifest-sha256.txt, which pins the manifest and so every file, zipped or not. */
#pragma once

#include "base/job.h"
#include "base/os/digest.h"
#include "base/os/scratch.h"

#define BAG_PAYLOAD "data"
#define BAG_DECLARATION "bagit.txt"
#define BAG_INFO "bag-info.txt"
#define BAG_MANIFEST "manifest-sha256.txt"
#define BAG_TAG_MANIFEST "tagmanifest-sha256.txt"

enum { BAG_FILES_MAX = 1000000 };

typedef struct {
    const char *name; /* under the payload's folder; see bag_admits */
    const char *path; /* where it is read from */
} BagFile;

typedef LIST_OF(BagFile) BagFiles;

/* Whether both BagIt and sha256sum read this name as it stands. */
bool bag_admits(const char *name);

/* Makes the ZIP `path`, whole or not at all, with the bag as its one folder. */
bool bag_save(const char *path, BagFiles files, const char *readme, Digest *digest, const Job *job);

/* Unpacks the bag in a ZIP, so that the scratch folder becomes that bag. */
bool bag_unpack(const char *path, const Scratch *scratch, Problems *problems);

typedef struct {
    Digest digest;
    TextList payload; /* the names that the manifest lists, under the payload's folder */
} BagContents;

/* Reports every file that is changed, missing or not listed. False when it could not even look. */
bool bag_check(const char *folder, BagContents *contents, Arena *arena, const Job *job);

/* Whether a folder lies right inside an unpacked bag, which one more file would make fail its
 * check. */
bool bag_holds_folder(const char *dir);
