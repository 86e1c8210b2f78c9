#pragma once

#include "game/match/event_log.hpp"
#include "game/match/match.hpp"

#include <vigil/json/parse.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace vigil::tests {

/// The text of a level with the files beside it, which include `idle.json`, a tree that does nothing.
inline match::shared_content load_level_with(std::string level, const json::file_texts& beside,
                                             json::diagnostics& problems) {
    json::memory_files files(json::disk());
    files.put("level.json", std::move(level));
    files.put("idle.json", R"({"root": {"type": "wait", "seconds": 1000}})");
    for (const auto& [file, text] : beside) {
        files.put(file, text);
    }
    return match::load_content({.file = "level.json"}, files, problems);
}

inline std::string problems_of_level(std::string level, const json::file_texts& beside = {}) {
    json::diagnostics problems;
    load_level_with(std::move(level), beside, problems);
    return problems.text();
}

/// A match with the event log that `vigil sim` would print.
struct played_level {
    explicit played_level(std::string level, const json::file_texts& beside = {})
        : played(loaded(std::move(level), beside)) {}

    played_level& run(double seconds) {
        for (world::tick left = world::to_ticks(seconds); left > 0 && !played.over(); --left) {
            played.step();
            for (const world::event& each : played.events()) {
                log.push_back(match::event_line(played.state(), each));
            }
        }
        return *this;
    }

    /// The lines that have all the fields of a JSON object.
    std::vector<json::value> lines(std::string_view fields) const {
        const json::value wanted = json::parse_or_throw(std::string(fields));
        std::vector<json::value> found;
        std::ranges::copy_if(log, std::back_inserter(found), [&](const json::value& line) {
            return std::ranges::all_of(
                wanted.members(), [&](const json::member& each) { return line[each.key] == each.value; });
        });
        return found;
    }
    std::size_t count(std::string_view fields) const { return lines(fields).size(); }
    double time_of(std::string_view fields) const { return lines(fields).at(0)["t"].number(); }

    const world::state& state() const { return played.state(); }
    const world::actor& actor(std::string_view name) const { return state()[played.find(name)]; }
    const world::thing& thing(std::string_view name) const { return state()[state().catalogue->find(name)]; }

    match::match played;
    std::vector<json::value> log;

private:
    static match::shared_content loaded(std::string level, const json::file_texts& beside) {
        json::diagnostics problems;
        auto content = load_level_with(std::move(level), beside, problems);
        problems.throw_if_errors();
        return content;
    }
};

} // namespace vigil::tests
