#include <vigil/ai/node_titles.hpp>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace vigil::ai {
namespace {

/// How many steps two places share at their start and at their end.
std::ptrdiff_t likeness(const std::vector<std::uint32_t>& one, const std::vector<std::uint32_t>& other) {
    return (std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin()) +
           (std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin()) +
           (one.size() == other.size() ? 1 : 0);
}

} // namespace

node_id namesake_of(const tree& behaviour, node_id node) {
    const auto is_nameless = [&](node_id each) {
        return title_of(behaviour, each) == behaviour[each].type->name;
    };
    node_id below = node;
    while (is_nameless(below) && behaviour[below].children.size() == 1) {
        ++below;
    }
    return is_nameless(below) && !behaviour[below].children.empty() ? node : below;
}

std::optional<node_id> node_mark::find_in(const tree& behaviour, node_id close_to) const {
    std::optional<node_id> best;
    const auto merit = [&](node_id node) {
        return std::pair(likeness(behaviour[node].steps, steps), -std::abs(std::int64_t{node} - close_to));
    };
    for (node_id node = 0; node < behaviour.nodes().size(); ++node) {
        if (behaviour[node].label() == label && behaviour[node].origin.file == file &&
            (!best || merit(node) > merit(*best))) {
            best = node;
        }
    }
    return best;
}

} // namespace vigil::ai
