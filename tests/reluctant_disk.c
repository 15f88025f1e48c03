/* A file system with no fsync, which refuses to rename while there is a file called `refuse`, and says so in `refused`. */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int fsync(int file) {
    errno = EINVAL;
    return -1;
}

int rename(const char *from, const char *to) {
    if (access("refuse", F_OK) != 0) {
        return renameat(AT_FDCWD, from, AT_FDCWD, to);
    }
    close(creat("refused", 0600));
    errno = EACCES;
    return -1;
}
