#include "game/npc/recollection.hpp"

#include <vigil/text.hpp>

#include <ranges>

namespace vigil::npc {
namespace {

std::string describe_evidence(const world::state& current, const evidence& found) {
    const auto name = [&] {
        return found.subject < current.names.size() ? current.names[found.subject] : "an enemy";
    };
    switch (found.kind) {
    case evidence_kind::enemy:
        return "an alert over " + name();
    case evidence_kind::body:
        return "the body of " + name();
    case evidence_kind::theft:
        return "a theft";
    case evidence_kind::absence:
        return name() + " no longer coming by";
    case evidence_kind::change:
        return "something out of place";
    case evidence_kind::stone:
        return "a stone";
    }
    return {};
}

} // namespace

std::vector<std::string> describe_memory(const world::state& current, const mind& beliefs) {
    const memory& kept = beliefs.memory;
    std::vector<std::string> lines;
    for (const auto& each : std::views::reverse(kept.evidence)) {
        if (each.counts(current.now)) {
            lines.push_back(describe_evidence(current, each) + ", " +
                            std::to_string((current.now - each.when) / world::ticks_per_second) + " s ago");
        }
    }
    if (!lines.empty()) {
        lines.insert(lines.begin(), (kept.wary(current.now) ? "Wary (" : "Not yet wary (") +
                                        short_number(kept.wariness(current.now)) + ", needs 1), because of");
    }
    return lines;
}

} // namespace vigil::npc
