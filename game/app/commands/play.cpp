#include "game/app/commands/play.hpp"

#include "game/match/recording/recording.hpp"
#include "game/platform/interruption.hpp"

#if VIGIL_WINDOW
#include "game/app/window/application.hpp"
#else
#include <stdexcept>
#endif

namespace vigil::app {

#if VIGIL_WINDOW

exit_status run_play(const play_options& options) {
    const exit_status status = application(options).run();
    platform::end_if_interrupted();
    return status;
}

exit_status open_replay(match::recorded_match recorded, const window_options& options) {
    const exit_status status = application(std::move(recorded), options).run();
    platform::end_if_interrupted();
    return status;
}

#else

exit_status run_play(const play_options& /*options*/) {
    throw std::runtime_error(
        "this build has no window (VIGIL_WINDOW is off); `vigil sim` runs a level without one");
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the build with a window keeps it.
exit_status open_replay(match::recorded_match /*recorded*/, const window_options& /*options*/) {
    throw std::runtime_error(
        "this build has no window (VIGIL_WINDOW is off); `vigil replay --headless` needs none");
}

#endif

} // namespace vigil::app
