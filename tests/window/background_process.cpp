#include "tests/window/background_process.hpp"

#include <algorithm>
#include <csignal>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vigil::tests {

background_process::background_process(std::vector<std::string> command, const std::filesystem::path& out,
                                       const std::filesystem::path& err)
    : id_(fork()) {
    if (id_ < 0) {
        throw std::system_error(errno, std::generic_category(), command.front());
    }
    if (id_ > 0) {
        return;
    }
    std::vector<char*> words(command.size() + 1);
    std::transform(command.begin(), command.end(), words.begin(),
                   [](std::string& word) { return word.data(); });
    // A shell that runs the tests in the background has them ignore Ctrl-C.
    std::signal(SIGINT, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open(out.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDOUT_FILENO);
    dup2(open(err.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600), STDERR_FILENO);
    execvp(words.front(), words.data());
    perror(words.front());
    _exit(127);
}

background_process::~background_process() {
    // It is asked first, so that an X server can remove its socket.
    signal(SIGCONT);
    for (int round = 0; !status(); ++round) {
        signal(round < 200 ? SIGTERM : SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
}

void background_process::signal(int number) {
    if (!status()) {
        kill(id_, number);
    }
}

std::optional<int> background_process::status() {
    if (int ending = 0; !status_ && waitpid(id_, &ending, WNOHANG) == id_) {
        status_ = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    }
    return status_;
}

} // namespace vigil::tests
