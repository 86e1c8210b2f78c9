#include "game/app/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace vigil::app {

void prepare_streams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // A file would take the number of a closed standard stream, and get what is printed there.
    int number = 0;
    while (number >= 0 && number <= STDERR_FILENO) {
        number = open("/dev/null", O_RDONLY);
    }
    close(number);
}

bool flush_output() {
    // `std::cout` writes through `stdout`.
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
        return true;
    }
    const int cause = errno;
    pollfd output{.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) == 1 && (output.revents & (POLLERR | POLLHUP)) != 0) {
        return false;
    }
    throw std::system_error(cause, std::generic_category(), "cannot write to standard output");
}

} // namespace vigil::app
