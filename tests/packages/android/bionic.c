// A stand-in that lets glibc load the libraries for Android: the imports whose names or types differ in bionic.

#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <stddef.h>
#include <sys/syscall.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
// glibc's headers would declare the functions below with glibc's types.
long syscall(long number, ...);
void *readdir64(void *folder);
int getpagesize(void);
void abort(void);
int __xpg_strerror_r(int code, char *text, size_t room);
#define GLIBC(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

int *__errno(void) { return &errno; }
// NOLINTEND(bugprone-reserved-identifier)

int strerror_r(int code, char *text, size_t room) { return __xpg_strerror_r(code, text, room); }

// Sizes and offsets have 64 bits on every CPU.
void *readdir(void *folder) { return readdir64(folder); }

#ifdef __arm__
int fstat(int file, void *status) { return (int)syscall(SYS_fstat64, file, status); }
int stat(const char *path, void *status) { return (int)syscall(SYS_stat64, path, status); }
int lstat(const char *path, void *status) { return (int)syscall(SYS_lstat64, path, status); }
#else
enum { WORKING_FOLDER = -100, NO_FOLLOW = 0x100 };
int fstat(int file, void *status) { return (int)syscall(SYS_fstat, file, status); }
int stat(const char *path, void *status) { return (int)syscall(SYS_newfstatat, WORKING_FOLDER, path, status, 0); }
int lstat(const char *path, void *status) {
    return (int)syscall(SYS_newfstatat, WORKING_FOLDER, path, status, NO_FOLLOW);
}
#endif

// An import with no version would get glibc's oldest, which cannot allocate the result.
char *realpath(const char *path, char *result) { return GLIBC(realpath)(path, result); }

// The numbers of the questions differ.
long sysconf(int question) {
    enum { PAGE_SIZE = 0x27 };
    if (question != PAGE_SIZE) {
        abort();
    }
    return getpagesize();
}

// glibc's attributes do not fit in bionic's, so threads start with its defaults.
int pthread_attr_init(void *attributes) { return attributes == NULL; }
int pthread_attr_destroy(void *attributes) { return attributes == NULL; }
int pthread_attr_setstacksize(void *attributes, size_t size) { return attributes == NULL || size == 0; }
int pthread_create(void *thread, const void *attributes, void *(*start)(void *), void *argument) {
    (void)attributes;
    return GLIBC(pthread_create)(thread, NULL, start, argument);
}
