#include "game/app/commands/play.hpp"

#include "game/match/recording.hpp"

#if VIGIL_WINDOW
#include "game/app/window/application.hpp"
#else
#include <stdexcept>
#endif

namespace vigil::app {

#if VIGIL_WINDOW

exit_status run_play(const play_options& options) {
    return application(options).run();
}

exit_status open_replay(match::take recorded, const window_options& options) {
    return application(std::move(recorded), options).run();
}

#else

exit_status run_play(const play_options& /*options*/) {
    throw std::runtime_error(
        "this build has no window (VIGIL_WINDOW is off); `vigil sim` runs a level without one");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the build with a window keeps it.
exit_status open_replay(match::take /*recorded*/, const window_options& /*options*/) {
    throw std::runtime_error(
        "this build has no window (VIGIL_WINDOW is off); `vigil replay --headless` needs none");
}

#endif

} // namespace vigil::app
