// A panic in the shared library must come back as a status, which takes a working unwinder.

#include <errno.h>
#include <stdio.h>

#include "tally.h"

// Takes the place of the system's. A save lists its folder, and Rust panics if a folder cannot be closed.
int closedir(void *folder);
__attribute__((visibility("default"))) int closedir(void *folder) {
    (void)folder;
    errno = EBADF;
    return -1;
}

int main(void) {
    tally_world world = 0;
    if (tally_world_create(0, &world) != TALLY_OK) {
        return 1;
    }
    tally_status status = tally_world_save_file(world, TALLY_TEXT("unwinding.json"));
    printf("a panic gave the status %d\n", (int)status);
    return status != TALLY_ERROR_PANIC;
}
