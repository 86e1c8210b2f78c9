#include "game/match/recording/recording.hpp"

#include "game/level/text.hpp"
#include "game/match/event_log.hpp"
#include "game/match/recording/recording_format.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

namespace vigil::match {
namespace {

constexpr std::uintmax_t max_recording_bytes = std::uintmax_t{1} << 30U;

/// Builds a recording from the lines that follow its first.
class recording_builder {
public:
    void add(const json::reader& line) {
        result.cut_short = !line["finished"];
        if (line["seed"]) {
            begin_match(line);
        } else if (line["finished"]) {
            return;
        } else if (result.matches.empty()) {
            line.error("the recording has no level before this line");
        } else if (line["checks"]) {
            add_steps(line, result.matches.back());
            add_transcript(line, result.matches.back());
        } else if (line["outcome"]) {
            add_ending(line, result.matches.back());
        } else if (line["command"]) {
            add_command(line, result.matches.back());
        } else if (line["expected"]) {
            result.matches.back().failures.push_back(
                {line["expected"].string().value_or(""), line.required("found").string().value_or(""),
                 static_cast<tick>(line.required("tick").integer({0, world::last_tick}).value_or(0)),
                 world::actor_at(
                     static_cast<std::size_t>(line.required("who").integer({0, UINT32_MAX}).value_or(0)))});
        } else if (line["rewind"]) {
            rewind(line, result.matches.back());
        } else {
            line.error("this is no kind of line that a recording has");
        }
    }

    recording result;

private:
    shared_content read_content(const json::reader& line) {
        level_source source{line.required("level").string().value_or(""),
                            line["is_scenario"].boolean().value_or(false),
                            line.required("assets").string().value_or("")};
        for (const json::reader& type : line["extra_types"].items()) {
            source.extra_types.push_back(type.string().value_or(""));
        }
        const auto changed = line["files"].items();
        for (const json::reader& file : changed) {
            if (const auto pair = file.items(); pair.size() == 2) {
                files_.put(pair[0].string().value_or(""), pair[1].string().value_or(""));
            } else {
                file.expected("a path and a text");
            }
        }
        if (!last_ || !changed.empty() || source != last_->source) {
            last_ = load_content(std::move(source), files_, line.problems(), last_.get());
        }
        if (!last_) {
            line.error("the recorded files do not load");
        }
        return last_;
    }

    void begin_match(const json::reader& line) {
        recorded_match& begun = result.matches.emplace_back();
        if (const auto seed = level::number_in<std::uint64_t>(line["seed"].raw().string())) {
            begun.seed = *seed;
        } else {
            line["seed"].expected("a whole number in quotes");
        }
        begun.loaded = read_content(line);
        happened_.start();
    }

    static void add_steps(const json::reader& line, recorded_match& into) {
        const std::string checks = line["checks"].string().value_or("");
        const std::size_t steps = (checks.size() + 1) / digits_per_check;
        for (std::size_t step = 0; step < steps; ++step) {
            const auto digits = std::string_view(checks).substr(step * digits_per_check, digits_per_check);
            const auto check = level::number_in<std::uint8_t>(digits, 16);
            if (digits.size() < digits_per_check || !check) {
                return line["checks"].expected("pairs of hexadecimal digits");
            }
            into.checks.push_back(*check);
        }
        step_input input;
        std::size_t added = 0;
        const auto hold_until = [&](std::size_t step) {
            for (; added < step; ++added) {
                into.played.add_step(input);
            }
        };
        for (const json::reader& each : line.required("inputs").items()) {
            const auto change = each.items();
            if (change.empty()) {
                return each.expected("a step and an input");
            }
            const auto from = change[0].integer({static_cast<double>(added), static_cast<double>(steps)});
            hold_until(static_cast<std::size_t>(from.value_or(0)));
            input = read_input_change(change, input);
        }
        hold_until(steps);
    }

    void add_transcript(const json::reader& line, recorded_match& into) {
        if (line["happened"] && !into.happened) {
            into.happened.emplace();
        }
        if (into.happened) {
            happened_.read(line, into.loaded->level, into.played.end(), *into.happened);
        }
    }

    static void add_ending(const json::reader& line, recorded_match& into) {
        if (const auto result = line["outcome"].choice(outcome_names, "outcome"); result && into.happened) {
            into.happened->ending = {into.played.end(), static_cast<world::outcome>(*result),
                                     line["hash"].string().value_or("")};
        }
    }

    void add_command(const json::reader& line, recorded_match& into) {
        auto given = read_command(line);
        if (!given) {
            return;
        }
        if (auto* reloaded = std::get_if<reload>(&*given)) {
            reloaded->edited = read_content(line);
        }
        into.played.add_command(into.played.end(), std::move(*given));
    }

    void rewind(const json::reader& line, recorded_match& into) {
        const auto to = line["rewind"].integer({0, static_cast<double>(into.played.end())});
        const auto kept = line.required("commands_kept").integer({0, UINT32_MAX});
        if (to && kept) {
            into.played.cut(static_cast<tick>(*to), static_cast<std::size_t>(*kept));
            into.checks.resize(static_cast<std::size_t>(*to));
            happened_.start();
            if (into.happened) {
                into.happened->drop_after(static_cast<tick>(*to));
            }
        }
    }

    json::memory_files files_;
    shared_content last_;
    transcript_reader happened_;
};

std::ifstream open_recording(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_directory(file, ignored)) {
        throw json::file_error(file, "is a folder, not a recording");
    }
    if (std::filesystem::is_regular_file(file, ignored) &&
        std::filesystem::file_size(file) > max_recording_bytes) {
        throw json::file_error(file, "is over the limit of 1 GiB for a recording");
    }
    std::ifstream in(file, std::ios::binary);
    if (!in) {
        throw json::file_error(file, "cannot read the recording: " + std::generic_category().message(errno));
    }
    return in;
}

/// Reads no more than the first line could hold, so that a large file of another kind is refused at once.
void check_first_line(std::istream& in, const std::filesystem::path& file) {
    if (in.peek() == std::istream::traits_type::eof()) {
        throw json::file_error(file, "is empty");
    }
    std::array<char, 256> text{};
    in.getline(text.data(), text.size());
    json::diagnostics ignored;
    const auto parsed = json::parse(text.data(), file, ignored);
    if (!parsed || parsed->root["recording"].string() != "vigil") {
        throw json::file_error(file,
                               "is not a recording; `vigil play` and `vigil sim` write one with --record");
    }
    json::diagnostics problems;
    const auto format = json::reader(*parsed, problems).required("format").integer({1, 1e9});
    problems.throw_if_errors();
    if (format > recording_format) {
        throw json::file_error(
            file, fmt::format("has format {}, and this Vigil reads up to format {}; it needs a newer one",
                              format.value_or(0), recording_format));
    }
}

} // namespace

recording read_recording(const std::filesystem::path& file) {
    std::ifstream in = open_recording(file);
    check_first_line(in, file);
    recording_builder builder;
    json::diagnostics problems;
    std::string text;
    for (std::size_t number = 2; std::getline(in, text); ++number) {
        if (text.find_first_not_of(" \t\r") == std::string::npos) {
            continue;
        }
        const json::location where{file.string(), fmt::format("line {}", number)};
        json::diagnostics syntax;
        if (const auto parsed = json::parse(text, file, syntax)) {
            builder.add(json::reader(parsed->root, where, problems));
        } else if (!(in >> std::ws).eof()) {
            problems.error(where, "the recording is damaged: " + syntax.all().front().cause);
        }
        problems.throw_if_errors();
    }
    if (builder.result.matches.empty()) {
        throw json::file_error(file, "the recording stops before its level is complete");
    }
    return std::move(builder.result);
}

} // namespace vigil::match
