#pragma once

#include "tests/support/scratch_folder.hpp"

#include <vigil/ai/tools.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace vigil::tests {

/// A stranger's game, as small as can be.
struct workshop {
    std::vector<double> hunger = std::vector<double>(300);
    int meals = 0;
};

inline ai::catalogue<workshop> workshop_catalogue() {
    ai::catalogue<workshop> known;
    known.fact("hunger", "How hungry it is.",
               [](const workshop& shop, ai::entity self) { return shop.hunger[self.id]; });
    known.action("eat", "Ends its hunger.", [](ai::context<workshop>& agent) {
        agent.host().hunger[agent.self().id] = 0;
        ++agent.host().meals;
    });
    known.action("work", "Never ends.", [](ai::context<workshop>&) { return ai::status::running; });
    return known;
}

inline constexpr std::string_view worker_tree = R"({"root": {"type": "reactive_selector", "children": [
  {"type": "conditional", "name": "Meal", "when": "hunger > 5", "child": {"type": "eat"}},
  {"type": "work", "name": "Work"}]}})";

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

} // namespace vigil::tests
