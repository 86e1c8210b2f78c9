#pragma once

#include "game/level/load.hpp"

namespace vigil::tests {

/// A level and two NPC types in memory, so that tests of loading do not depend on the shipped files.
struct level_files {
    json::memory_files files{json::file_texts{
        {"/assets/npcs/guard.json",
         R"({"tree": "guard", "stats": {"health": 50}, "blackboard": {"bold": true}})"},
        {"/assets/npcs/hound.json", R"({"extends": "guard", "look": "hound", "stats": {"speed": 4}})"},
        {"/assets/trees/guard.json", "{}"},
    }};
    level::sources sources{files, "/assets"};
    json::diagnostics problems;

    std::optional<level::definition> load(std::string text) {
        problems = {};
        files.put("my/yard.json", std::move(text));
        return level::load_level("my/yard.json", sources, problems);
    }
};

/// A room with the places A and B, and more members after its player.
inline std::string yard_with(const std::string& members) {
    return R"({"map": ["#######", "#A...B#", "#.,=+%#", "#######"], "player": {"at": [1, 2]}, )" + members +
           "}";
}

} // namespace vigil::tests
