// Reasons in words. A node words the causes that have values of its own, and the others are here.
#include "core/program.hpp"
#include "core/words.hpp"
#include "watching/evidence.hpp"

namespace vigil::ai {

phrase::phrase(std::string text, role kind) {
    if (!text.empty()) {
        parts.push_back({kind, std::move(text)});
    }
}

phrase::phrase(const char* text) : phrase(std::string(text)) {}

phrase operator+(phrase first, const phrase& second) {
    return std::move(first += second);
}

phrase& phrase::operator+=(const phrase& more) {
    for (const part& added : more.parts) {
        if (!parts.empty() && added.role == role::plain && parts.back().role == role::plain) {
            parts.back().text += added.text;
        } else {
            parts.push_back(added);
        }
    }
    return *this;
}

std::string phrase::plain() const {
    std::string text;
    for (const part& each : parts) {
        text += each.text;
    }
    return text;
}

std::string to_string(const phrase& words) {
    std::string text;
    for (const phrase::part& each : words.parts) {
        text += each.role == phrase::role::code ? '`' + each.text + '`' : each.text;
    }
    return text;
}

std::string branch_name(const tree& behaviour, node_id node) {
    const auto wraps = [&](node_id outer) {
        return behaviour[outer].name.empty() && (behaviour[outer].type->kind == node_kind::decorator);
    };
    while (wraps(node)) {
        ++node;
    }
    return title_of(behaviour, node);
}

namespace detail {

phrase joined(const std::vector<phrase>& items) {
    phrase all;
    for (std::size_t index = 0; index < items.size(); ++index) {
        all += (index == 0 ? "" : index + 1 == items.size() ? " and " : ", ") + items[index];
    }
    return all;
}

phrase wording::node_name(node_id named) const {
    if (named >= behaviour.nodes().size()) {
        return "another node";
    }
    return {title_of(behaviour, named), phrase::role::name};
}

phrase wording::branch(node_id named) const {
    if (named >= behaviour.nodes().size()) {
        return "another branch";
    }
    return {branch_name(behaviour, named), phrase::role::name};
}

phrase wording::entity_name(entity named) const {
    return {to_string(value{named}, names), phrase::role::name};
}

phrase node::describe(const reason& why, const wording& words) const {
    if (condition != nullptr && (why.cause == cause::condition_true || why.cause == cause::condition_false)) {
        return describe_evidence(*condition, why, words.names);
    }
    return std::string(why.words);
}

} // namespace detail

phrase describe(const reason& why, const tree& behaviour, node_id node, double now, const namer& names) {
    const auto& nodes = behaviour.compiled().nodes;
    const detail::wording words{behaviour, now, names};
    if (why.empty() || node >= nodes.size()) {
        return {};
    }
    switch (why.cause) {
    case cause::none:
        return std::string(why.words);
    case cause::threw:
        return why.words.empty() ? "it threw an exception" : std::string(why.words);
    case cause::forced:
        return why.by == no_node ? "its result is forced"
                                 : "the result of " + words.node_name(why.by) + " is forced";
    case cause::preempted:
        return "pre-empted by " + words.branch(why.by);
    case cause::removed:
        return "the agent was removed";
    case cause::reloaded:
        return "the tree was reloaded";
    case cause::moved:
        return "the agent was moved";
    case cause::cut_short: {
        if (why.by == no_node) {
            return "stopped by the host";
        }
        const phrase detail = describe({.cause = why.because, .values = why.values, .words = why.words},
                                       behaviour, why.by, now, names);
        return "stopped by " + words.node_name(why.by) + (detail.empty() ? "" : ": ") + detail;
    }
    default:
        return nodes[node]->describe(why, words);
    }
}

} // namespace vigil::ai
