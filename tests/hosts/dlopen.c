/* Opens, uses and closes the library three times, each on a thread of its own. */
#include <dlfcn.h>
#include <latentopt.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static void *visit(void *path) {
    void *library = dlopen(path, RTLD_NOW);
    if (!library) return dlerror();
    int32_t (*load)(const char *, const lopt_options *, lopt_model **);
    int32_t (*builtin)(const lopt_options *, lopt_model **);
    const char *(*last_error)(void);
    *(void **)&load = dlsym(library, "lopt_model_load");
    *(void **)&builtin = dlsym(library, "lopt_model_builtin");
    *(void **)&last_error = dlsym(library, "lopt_last_error");

    lopt_model *model;
    if (*last_error()) return "a new thread has another's message";
    if (builtin(NULL, &model) != LOPT_OK) return "the built-in model does not load";
    if (load("absent.lopt", NULL, &model) == LOPT_OK || !strstr(last_error(), "absent.lopt")) return "no message";
    return dlclose(library) == 0 ? NULL : "dlclose fails";
}

int main(int argc, char **argv) {
    for (int round = 0; round < 3; round++) {
        pthread_t thread;
        void *complaint;
        pthread_create(&thread, NULL, visit, argv[argc - 1]);
        pthread_join(thread, &complaint);
        if (complaint) return puts(complaint), 1;
    }
    return 0;
}
