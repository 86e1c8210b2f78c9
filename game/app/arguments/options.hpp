#pragma once

#include "game/app/arguments/registry.hpp"
#include "game/level/text.hpp"

#include <cstdint>
#include <string>

namespace vigil::app {

/// For `Option::check`. CLI11 by itself takes "nan", and its newer versions read "1,5" as 15.
inline CLI::Validator amount_up_to(int most, const std::string& what) {
    return {[=](const std::string& text) {
                const auto amount = level::number_in<double>(text);
                const bool fine = amount && *amount >= 0 && *amount <= most;
                return fine ? std::string()
                            : "expected " + what + " from 0 to " + std::to_string(most) + ", found " + text;
            },
            ""};
}

inline CLI::Validator game_seconds(int most = 10'000'000) {
    return amount_up_to(most, "seconds");
}

/// For `Option::transform`. CLI11 by itself wraps -1 round, and reads 010 as 8.
inline CLI::Validator whole_number(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) {
    return {[=](std::string& text) {
                const auto number = level::number_in<std::uint64_t>(text);
                if (!number || *number < least || *number > most) {
                    return "expected a whole number from " + std::to_string(least) + " to " +
                           std::to_string(most) + ", found " + text;
                }
                text = std::to_string(*number);
                return std::string();
            },
            ""};
}

inline void add_jobs(CLI::App& command, unsigned& jobs) {
    command.add_option("-j,--jobs", jobs, "Threads to use; by default one on each core")
        ->type_name("N")
        ->transform(whole_number(1, 1024));
}

inline CLI::Option* add_catalogue_option(CLI::App& command, std::string& file) {
    return command
        .add_option("--catalogue", file,
                    "Work on another game's trees, with the file that ai::export_catalogue gave")
        ->type_name("FILE");
}

/// What `vigil play` and `vigil sim` have in common.
template <class Options>
void add_match_options(CLI::App& command, Options& options) {
    command.add_option("LEVEL", options.level, "A level's path or name")->capture_default_str();
    command.add_option("--seed", options.seed, "Seeds every chance in the match")
        ->type_name("N")
        ->transform(whole_number())
        ->capture_default_str();
    command.add_flag("--bot", options.bot, "Let a behaviour tree play");
    command.add_option("--record", options.record, "Write a recording for `vigil replay`")->type_name("FILE");
}

} // namespace vigil::app
