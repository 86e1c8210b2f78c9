#include <vigil/ui/detail/node_card.hpp>

#include <vigil/ui/text.hpp>

#include <algorithm>
#include <cmath>

namespace vigil::ui {
namespace {

constexpr double fade_seconds = 2;

void add_detail(node_card& card, std::string_view words) {
    if (words.empty()) {
        return;
    }
    card.detail.append(card.detail.empty() ? "" : " · ").append(words);
    card.detail_is_live = true;
}

std::string list_names(const ai::debug_target& target, const std::vector<ai::entity>& things) {
    constexpr std::size_t most_named = 4;
    std::string names;
    for (std::size_t index = 0; index < std::min(things.size(), most_named); ++index) {
        names += (index == 0 ? "" : ", ") + target.name_of(things[index]);
    }
    return things.size() > most_named ? names + " +" + std::to_string(things.size() - most_named) : names;
}

void add_permits(node_card& card, const ai::debug_target& target, const ai::permit_state& permits) {
    std::string words =
        permits.name + ' ' + std::to_string(permits.holders.size()) + '/' + std::to_string(permits.permits);
    if (!permits.holders.empty()) {
        words += ": " + list_names(target, permits.holders);
    }
    if (!permits.queue.empty()) {
        words += "; queue: " + list_names(target, permits.queue);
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
            parts += (amount < 0 ? " − " : " + ") + fixed(std::abs(amount), 2) + ' ' + name;
        }
    }
    add_detail(card, parts.empty() ? "score " + fixed(own->score, 2)
                                   : fixed(own->total, 2) + " = " + fixed(own->score, 2) + parts);
    const auto best = std::max_element(rivals.begin(), rivals.end(), [](const auto& left, const auto& right) {
        return left.total < right.total;
    });
    card.gauge = static_cast<float>(std::clamp(own->total / std::max(best->total, 1.0), 0.0, 1.0));
}

/// What the node's parent has made of it.
void add_standing(node_card& card, const ai::debug_focus& focus, ai::node_id node) {
    const ai::node_id parent = focus.tree()[node].parent;
    if (parent == ai::no_node || focus.tree()[parent].type->child_parameters.empty()) {
        return;
    }
    const ai::node_state above = focus.inspect(parent);
    add_utility(card, node, above.utilities);
    if (const auto place = std::find(above.order.begin(), above.order.end(), node);
        place != above.order.end()) {
        add_detail(card, "step " + std::to_string(place - above.order.begin() + 1) + " of " +
                             std::to_string(above.order.size()));
    }
}

/// False if the node holds nothing.
bool add_state(node_card& card, const ai::debug_focus& focus, const ai::node_state& held) {
    const std::size_t before = card.detail.size();
    if (held.forced) {
        add_detail(card, *held.forced == ai::status::success ? "forced to succeed" : "forced to fail");
        card.flagged = true;
    }
    if (held.timer && held.timer->total > 0) {
        add_detail(card, (held.running ? "" : "cooling down, ") + fixed(held.timer->left, 1) + " s left");
        card.gauge = static_cast<float>(std::min(held.timer->left / held.timer->total, 1.0));
    }
    if (held.count && held.count->of) {
        add_detail(card, std::to_string(held.count->done) + " of " + std::to_string(*held.count->of));
    }
    if (held.permits) {
        add_permits(card, focus.target(), *held.permits);
    }
    std::string plan;
    for (const ai::node_id step : held.order) {
        plan += (plan.empty() ? "" : " → ") + title_of(focus.tree(), step);
    }
    if (!plan.empty()) {
        add_detail(card, plan);
    }
    return card.detail.size() > before;
}

/// Follows only children down, for as long as the node's last tick did.
ai::node_id deciding_node(const ai::debug_focus& focus, ai::node_id node) {
    const ai::node_record record = focus.record(node);
    while (focus.tree()[node].children.size() == 1 && record.tick > 0 &&
           focus.record(node + 1).tick == record.tick) {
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

node_card card_of(const ai::debug_focus& focus, ai::node_id node, bool folded) {
    const ai::node_record record = focus.record(node);
    node_card card{.status = node_status::running, .freshness = 1};
    if (!focus.is_running(node)) {
        card.freshness =
            static_cast<float>(std::clamp(1 - focus.seconds_since(node) / fade_seconds, 0.0, 1.0));
        card.status = card.freshness > 0 ? status_of(record.last) : node_status::idle;
    }
    if (focus.is_restarting(node)) {
        add_detail(card, "restarts on every tick");
        card.flagged = true;
    }
    add_standing(card, focus, node);

    const ai::node_id speaker = folded ? deciding_node(focus, node) : node;
    const ai::phrase reason = focus.reason(speaker);
    const bool is_fresh = focus.is_fresh(speaker);
    const bool holds_state = add_state(card, focus, focus.inspect(speaker));
    card.shows_state = !card.detail.empty();
    if (!holds_state) {
        if (!reason.empty() && (is_fresh || (card.detail.empty() && card.status != node_status::idle))) {
            add_detail(card, reason.plain());
        } else if (folded && is_fresh && card.status == node_status::failed) {
            add_detail(card, focus.why(speaker).detail.plain());
        }
    }
    if (card.detail.empty()) {
        const ai::node_info& info = focus.tree()[node];
        card.detail = info.summary.empty() && !info.name.empty() ? info.type->name : info.summary;
        if (!info.summary_as_child.empty()) {
            card.detail += (card.detail.empty() ? "" : " · ") + info.summary_as_child;
        }
    }
    return card;
}

bool is_plumbing(const ai::tree& tree, ai::node_id node) {
    const ai::node_info& info = tree[node];
    const ai::child_order order = node > 0 ? tree[info.parent].type->traits.order : ai::child_order::unknown;
    const bool has_standing = order != ai::child_order::unknown && order != ai::child_order::in_turn &&
                              order != ai::child_order::at_once;
    return info.name.empty() && !has_standing && info.type->traits.only_arranges;
}

status_look look_of(node_status status) {
    switch (status) {
    case node_status::running:
        return {icon::play, theme::running, "running"};
    case node_status::succeeded:
        return {icon::tick, theme::success, "succeeded"};
    case node_status::failed:
        return {icon::cross, theme::failure, "failed"};
    case node_status::aborted:
        return {icon::barred, theme::aborted, "aborted"};
    default:
        return {icon::ring, theme::faint, "idle"};
    }
}

} // namespace vigil::ui
