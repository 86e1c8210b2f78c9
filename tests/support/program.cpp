#include "tests/support/program.hpp"

#include "game/level/shipped.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace vigil::tests {

std::filesystem::path source_folder() {
    return level::shipped_folder("levels").parent_path();
}

std::filesystem::path vigil_program() {
    return std::filesystem::canonical("/proc/self/exe").replace_filename("vigil");
}

program_result run_program(const std::vector<std::string>& command) {
    const scratch_folder folder;
    const auto out = folder.path() / "out";
    const auto err = folder.path() / "err";
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const auto& word : command) {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), command.front());
    }
    int ending = 0;
    waitpid(child, &ending, 0);
    return {WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending), read_text(out), read_text(err)};
}

program_result run_vigil(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), vigil_program().string());
    return run_program(arguments);
}

} // namespace vigil::tests
