#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier): asks for realpath

#include "host/native/assets.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/buffer.h"
#include "host/native/files.h"

static bool join(char joined[PATH_MAX], const char *folder, const char *path) {
    return snprintf(joined, PATH_MAX, "%s%s%s", folder, *folder ? "/" : "", path) < PATH_MAX;
}

static bool find_root(const char *level, char root[PATH_MAX]) {
    char path[PATH_MAX];
    if (!join(path, "", level) || !realpath(dirname(path), root)) {
        return false;
    }
    for (;;) {
        struct stat facts;
        if (join(path, root, "assets") && stat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
            return true;
        }
        char *slash = strrchr(root, '/');
        if (!slash || root[1] == '\0') {
            return false;
        }
        slash[slash == root] = '\0';
    }
}

bool joy_read_asset_file(void *context, const char *path, JoyAssetText *asset) {
    static const char NO_ROOT[] = "no folder above the level holds assets/; name one with --root";
    JoyAssetFolder *folder = context;
    joy_bytes_free(&folder->lent);
    char found[PATH_MAX];
    if (!folder->root && !find_root(folder->level, found)) {
        *asset = (JoyAssetText){NO_ROOT, strlen(NO_ROOT)};
        return false;
    }
    char name[PATH_MAX];
    int reason = join(name, folder->root ? folder->root : found, path)
                     ? joy_try_document_file(name, &folder->lent)
                     : ENAMETOOLONG;
    if (reason != 0) {
        JoyBuffer words = {0};
        joy_buffer_print(&words, "%s", joy_reason_text(reason).text);
        folder->lent = (JoyBytes){words.bytes.items, words.bytes.count};
    }
    *asset =
        (JoyAssetText){folder->lent.data ? (const char *)folder->lent.data : "", folder->lent.size};
    return reason == 0;
}
