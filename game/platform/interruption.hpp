#pragma once

namespace vigil::platform {

/// From now on Ctrl-C, a hang-up or a request to terminate only sets `interrupted`, so that files can be
/// finished.
void catch_interruptions();

bool interrupted();

/// Ends the program by the signal that was caught, if any, which is how a shell learns of it.
void end_if_interrupted();

} // namespace vigil::platform
