#pragma once

#include "game/app/cli/registry.hpp"

#include <charconv>
#include <cstdint>
#include <string>

namespace vigil::app {

/// For `Option::check`. Unlike `CLI::Range`, it refuses "nan".
inline CLI::Validator game_seconds() {
    return {[](const std::string& text) {
                double seconds = 0;
                const bool fine = CLI::detail::lexical_cast(text, seconds) && seconds >= 0 && seconds <= 1e7;
                return fine ? std::string() : "expected seconds from 0 to 10000000, found " + text;
            },
            ""};
}

/// For `Option::transform`. CLI11 by itself wraps -1 round, and reads 010 as 8.
inline CLI::Validator whole_number(std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) {
    return {[=](std::string& text) {
                std::uint64_t number = 0;
                const char* end = text.data() + text.size();
                const auto parsed = std::from_chars(text.data(), end, number);
                if (parsed.ec != std::errc() || parsed.ptr != end || number < least || number > most) {
                    return "expected a whole number from " + std::to_string(least) + " to " +
                           std::to_string(most) + ", found " + text;
                }
                text = std::to_string(number);
                return std::string();
            },
            ""};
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
