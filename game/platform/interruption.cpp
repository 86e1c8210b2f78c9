#include "game/platform/interruption.hpp"

#include <array>
#include <csignal>

namespace vigil::platform {
namespace {

#ifdef _WIN32
constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP};
#endif

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int number) {
    caught_signal = number;
    // A second one gets through to a program that is stuck.
    std::signal(number, SIG_DFL);
}

} // namespace

void catch_interruptions() {
    for (const int number : stopping_signals) {
        // What was started with a signal ignored, as under nohup, goes on ignoring it.
        if (std::signal(number, note_signal) == SIG_IGN) {
            std::signal(number, SIG_IGN);
        }
    }
}

bool interrupted() {
    return caught_signal != 0;
}

void end_if_interrupted() {
    if (interrupted()) {
        std::raise(caught_signal);
    }
}

} // namespace vigil::platform
