#pragma once

namespace vigil::app {

/// Call it before any file is opened. From then on a closed pipe or a limit on file sizes only fails the
/// write, so a command can finish its files or say why not.
void prepare_streams();

/// Returns false if standard output is a pipe whose reader has gone. Throws on any other failure, an earlier
/// one too.
bool flush_output();

} // namespace vigil::app
