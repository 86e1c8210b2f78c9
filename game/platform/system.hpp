#pragma once

#include <filesystem>
#include <string>

// What every command needs of the operating system. Each system has its own `system.cpp`.
namespace vigil::platform {

/// The folder that holds the running program.
std::filesystem::path program_folder();

std::filesystem::path home_folder();

/// Where programs keep a user's files: the XDG data folder, or on Windows `%APPDATA%`.
std::filesystem::path data_folder();

/// Call it before any file is opened. From then on the standard streams carry UTF-8 as it is, and a closed
/// pipe or a limit on file sizes only fails the write, so a command can finish its files or say why not.
void prepare_streams();

/// Returns false if standard output is a pipe whose reader has gone. Throws on any other failure, an earlier
/// one too.
bool flush_output();

/// Whether a person is reading standard error as it is written.
bool has_terminal();

/// Closes the console that Windows opens for a program that was not started from one.
void leave_own_console();

/// Shows a last error in a box, if the console has been left.
void show_unseen_error(const std::string& text);

} // namespace vigil::platform
