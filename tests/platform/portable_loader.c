/* A program with the loader of systems other than Linux. It prints which copy of a plugin each request gets. */
#include "platform/library.h"

#include <stdio.h>

int main(int count, char **arguments) {
    enum { RELEASED = 3, AFTER_RELEASE = 5 };
    const char *path = arguments[count - 1];
    const rbk_library_request plain = {path, .agent = "agent"}, exclusive = {path, .exclusive = true};
    const rbk_library_request other = {path, .agent = "other", .options = {&(rbk_option){"how", "bus"}, 1}};
    const rbk_library_request *requests[] = {&plain, &other, &plain, &exclusive, &exclusive, &exclusive};
    rbk_function *functions[RBK_COUNT(requests)];
    for (int i = 0; i < RBK_COUNT(requests); i++) {
        rbk_error error;
        if (i == AFTER_RELEASE)
            rbk_library_release(functions[RELEASED]);
        if (rbk_library_function(requests[i], "rbk_agent_plugin", &functions[i], &error) != RBK_OK) {
            fputs(error.message, stderr);
            return 1;
        }
        int first = 0;
        while (functions[first] != functions[i])
            first++;
        printf("%d ", first);
    }
    puts(rbk_library_of(functions[1])->agent);
    return 0;
}
