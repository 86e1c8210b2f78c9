#include "game/app/interruption.hpp"

#include <csignal>
#include <initializer_list>

namespace vigil::app {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

void note_signal(int number) {
    caught_signal = number;
    // A second one gets through to a program that is stuck.
    std::signal(number, SIG_DFL);
}

} // namespace

void catch_interruptions() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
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

} // namespace vigil::app
