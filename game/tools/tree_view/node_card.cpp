#include "game/tools/tree_view/node_card.hpp"

#include "game/tools/gui/sentence.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

constexpr double fade_seconds = 2;

void add_detail(node_card& card, std::string_view words) {
    card.detail.append(card.detail.empty() ? "" : " · ").append(words);
    card.detail_is_live = true;
}

std::string list_names(const world::state& current, const std::vector<ai::entity>& things) {
    constexpr std::size_t most_named = 4;
    std::string names;
    for (std::size_t index = 0; index < std::min(things.size(), most_named); ++index) {
        names += (index == 0 ? "" : ", ") + actor_name(current, things[index]);
    }
    return things.size() > most_named ? fmt::format("{} +{}", names, things.size() - most_named) : names;
}

void add_permits(node_card& card, const world::state& current, const ai::permit_state& permits) {
    std::string words = fmt::format("{} {}/{}", permits.name, permits.holders.size(), permits.permits);
    if (!permits.holders.empty()) {
        words += ": " + list_names(current, permits.holders);
    }
    if (!permits.queue.empty()) {
        words += "; queue: " + list_names(current, permits.queue);
    }
    add_detail(card, words);
}

void add_utility(node_card& card, ai::node_id node, const std::vector<ai::utility_state>& rivals) {
    const auto own =
        std::find_if(rivals.begin(), rivals.end(), [&](const auto& each) { return each.child == node; });
    if (own == rivals.end()) {
        return;
    }
    std::string parts;
    for (const auto& [amount, name] :
         {std::pair{own->inertia, "inertia"}, {-own->fatigue, "fatigue"}, {own->noise, "noise"}}) {
        if (std::abs(amount) >= 0.005) {
            parts += fmt::format(" {} {:.2f} {}", amount < 0 ? "−" : "+", std::abs(amount), name);
        }
    }
    add_detail(card, parts.empty() ? fmt::format("score {:.2f}", own->score)
                                   : fmt::format("{:.2f} = {:.2f}{}", own->total, own->score, parts));
    const auto best = std::max_element(rivals.begin(), rivals.end(), [](const auto& left, const auto& right) {
        return left.total < right.total;
    });
    card.gauge = static_cast<float>(std::clamp(own->total / std::max(best->total, 1.0), 0.0, 1.0));
}

/// What the node's parent has made of it.
void add_standing(node_card& card, const npc_tree& running, ai::node_id node) {
    const ai::node_id parent = running.tree()[node].parent;
    if (parent == ai::no_node || running.tree()[parent].type->child_parameters.empty()) {
        return;
    }
    const ai::node_state above = running.inspect(parent);
    add_utility(card, node, above.utilities);
    if (const auto place = std::find(above.order.begin(), above.order.end(), node);
        place != above.order.end()) {
        add_detail(card, fmt::format("step {} of {}", place - above.order.begin() + 1, above.order.size()));
    }
}

/// False if the node holds nothing.
bool add_state(node_card& card, const inspection& inspected, const ai::node_state& held) {
    const std::size_t before = card.detail.size();
    if (held.forced) {
        add_detail(card, *held.forced == ai::status::success ? "forced to succeed" : "forced to fail");
        card.flagged = true;
    }
    if (held.timer && held.timer->total > 0) {
        add_detail(card,
                   fmt::format("{}{:.1f} s left", held.running ? "" : "cooling down, ", held.timer->left));
        card.gauge = static_cast<float>(std::min(held.timer->left / held.timer->total, 1.0));
    }
    if (held.count && held.count->of) {
        add_detail(card, fmt::format("{} of {}", held.count->done, *held.count->of));
    }
    if (held.permits) {
        add_permits(card, inspected.state(), *held.permits);
    }
    std::string plan;
    for (const ai::node_id step : held.order) {
        plan += (plan.empty() ? "" : " → ") + title_of(inspected.selected_tree().tree(), step);
    }
    if (!plan.empty()) {
        add_detail(card, plan);
    }
    return card.detail.size() > before;
}

/// Follows only children down, for as long as the node's last tick did.
ai::node_id deciding_node(const inspection& inspected, const npc_tree& running, ai::node_id node) {
    const ai::node_record& record = inspected.journal().record(running.self, node);
    while (running.tree()[node].children.size() == 1 && record.tick > 0 &&
           inspected.journal().record(running.self, node + 1).tick == record.tick) {
        ++node;
    }
    return node;
}

} // namespace

node_status status_of(ai::node_record::ending last) {
    switch (last) {
    case ai::node_record::ending::success:
        return node_status::succeeded;
    case ai::node_record::ending::failure:
        return node_status::failed;
    case ai::node_record::ending::aborted:
        return node_status::aborted;
    default:
        return node_status::idle;
    }
}

node_card card_of(const inspection& inspected, ai::node_id node, bool folded) {
    const npc_tree running = inspected.selected_tree();
    const ai::journal& journal = inspected.journal();
    const ai::node_record& record = journal.record(running.self, node);
    node_card card{.status = node_status::running, .freshness = 1};
    if (!running.is_running(node)) {
        card.freshness =
            static_cast<float>(std::clamp(1 - (running.agents.now() - record.time) / fade_seconds, 0.0, 1.0));
        card.status = card.freshness > 0 ? status_of(record.last) : node_status::idle;
    }
    if (journal.is_restarting(running.self, node)) {
        add_detail(card, "restarts on every tick");
        card.flagged = true;
    }
    add_standing(card, running, node);

    const ai::node_id speaker = folded ? deciding_node(inspected, running, node) : node;
    const ai::reason& reason = journal.record(running.self, speaker).reason;
    const bool is_fresh = journal.is_fresh(running.self, speaker);
    const bool holds_state = add_state(card, inspected, running.inspect(speaker));
    card.shows_state = !card.detail.empty();
    if (!holds_state) {
        if (!reason.empty() && (is_fresh || (card.detail.empty() && card.status != node_status::idle))) {
            add_detail(card, ai::describe(reason, running.tree(), speaker,
                                          journal.record(running.self, speaker).time,
                                          [&](ai::entity thing) { return journal.name_of(thing); })
                                 .plain());
        } else if (folded && is_fresh && card.status == node_status::failed) {
            add_detail(card, plain_sentence(inspected.why_failed(speaker)));
        }
    }
    if (card.detail.empty()) {
        const ai::node_info& info = running.tree()[node];
        card.detail = info.summary.empty() && !info.name.empty() ? info.type->name : info.summary;
    }
    return card;
}

bool is_plumbing(const ai::tree& tree, ai::node_id node) {
    constexpr std::array<std::string_view, 10> plain_types{
        "sequence", "selector", "reactive_sequence", "reactive_selector", "parallel",
        "repeat",   "inverter", "force_success",     "force_failure",     "subtree"};
    const ai::node_info& info = tree[node];
    const bool has_standing = node > 0 && !tree[info.parent].type->child_parameters.empty() &&
                              tree[info.parent].type->name != "reactive_selector";
    return info.name.empty() && !has_standing &&
           std::find(plain_types.begin(), plain_types.end(), info.type->name) != plain_types.end();
}

std::string title_of(const ai::tree& tree, ai::node_id node) {
    if (tree[node].type->kind != ai::node_kind::subtree || !tree[node].name.empty()) {
        return tree[node].label();
    }
    const ai::node_info& root = tree[node + 1];
    return root.name.empty() ? std::filesystem::path(root.origin.file).stem().string() : root.name;
}

ai::node_id namesake_of(const ai::tree& tree, ai::node_id node) {
    const auto is_nameless = [&](ai::node_id each) { return title_of(tree, each) == tree[each].type->name; };
    ai::node_id below = node;
    while (is_nameless(below) && tree[below].children.size() == 1) {
        ++below;
    }
    return is_nameless(below) && !tree[below].children.empty() ? node : below;
}

status_look look_of(node_status status) {
    switch (status) {
    case node_status::running:
        return {icon::play, palette::running, "running"};
    case node_status::succeeded:
        return {icon::tick, palette::success, "succeeded"};
    case node_status::failed:
        return {icon::cross, palette::failure, "failed"};
    case node_status::aborted:
        return {icon::barred, palette::aborted, "aborted"};
    default:
        return {icon::ring, theme::faint, "idle"};
    }
}

} // namespace vigil::tools
