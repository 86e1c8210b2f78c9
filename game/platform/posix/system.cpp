#include "game/platform/system.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace vigil::platform {

std::filesystem::path program_folder() {
    return std::filesystem::canonical("/proc/self/exe").parent_path();
}

std::filesystem::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::filesystem::path data_folder() {
    const char* data = std::getenv("XDG_DATA_HOME");
    return data != nullptr && data[0] == '/' ? data : home_folder() / ".local/share";
}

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

bool has_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void leave_own_console() {}

void show_unseen_error(const std::string& /*text*/) {}

} // namespace vigil::platform
