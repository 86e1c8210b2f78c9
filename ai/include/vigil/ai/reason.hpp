#pragma once

#include <vigil/ai/types.hpp>

#include <array>
#include <vector>

namespace vigil::ai {

class tree;

/// What decided a result or an abort, where it was more than a child's or a leaf's own result. Recordings
/// hold these numbers, so new causes go last.
enum class cause : std::uint8_t {
    none,
    condition_true,
    /// A `condition` failed, or a `conditional` refused its child.
    condition_false,
    cooling_down,
    limit_reached,
    timed_out,
    unlucky,
    interrupted,
    no_permit,
    queued,
    waiting,
    no_candidate,
    no_plan,
    forced,
    threw,
    /// Aborts only: a sibling took over, an ancestor ended, the agent was removed, or the tree was reloaded.
    preempted,
    cut_short,
    removed,
    reloaded,
    /// A `utility_selector` tried the child `by`.
    scored,
    goal_reached,
    /// A planner's step `by` failed, or the next step cannot start.
    replanning,
    /// Aborts only: the agent went to another tree or group.
    moved,
    /// A `state_machine` changed its state.
    transition,
    /// A `sequence` went straight to the child `by`.
    resumed,
    no_signal,
    empty_list,
    full_list,
    not_in_list,
};

/// Why a node ended as it did, as plain data. `describe` makes words of it, and needs only the tree.
struct reason {
    static constexpr std::size_t most_values = 8;

    ai::cause cause = ai::cause::none;
    /// Where an ancestor cut the node short: the ancestor's own cause, which the values and words are of.
    ai::cause because = ai::cause::none;
    /// The other node concerned: the one that took over, ended, won or failed.
    node_id by = no_node;
    /// The bits of what the node compared, counted or timed. Times are absolute, so that the reason stays the
    /// same while a timer runs. Those that are not used are 0.
    std::array<std::uint64_t, most_values> values{};
    /// What a leaf gave to `explain`, or the strings that a condition compared. It lasts for the observer's
    /// call, or until the journal hears of that node again: copy it to keep it.
    std::string_view words;

    bool empty() const { return cause == ai::cause::none && words.empty(); }
    friend bool operator==(const reason&, const reason&) = default;
};

/// Words for people, in parts that a display can set in different ways.
struct phrase {
    /// `code` is a piece of an expression, and `name` is a node's or an entity's.
    enum class role : std::uint8_t { plain, code, value, name };
    struct part {
        phrase::role role = phrase::role::plain;
        std::string text;
    };
    std::vector<part> parts;

    phrase() = default;
    phrase(std::string text, role kind = role::plain);
    phrase(const char* text);

    bool empty() const { return parts.empty(); }
    /// With no marks at all.
    std::string plain() const;
    phrase& operator+=(const phrase& more);
    friend phrase operator+(phrase first, const phrase& second);
};

/// With backquotes round its code: "`distance` (7.2) < 1.5 is false".
std::string to_string(const phrase& words);

/// Words the reason that `node` was given at the time `now`. An empty reason gives an empty phrase.
phrase describe(const reason& why, const tree& behaviour, node_id node, double now, const namer& names = {});

/// Its label. A subtree with no name goes by its root's, or by its file.
std::string title_of(const tree& behaviour, node_id node);

/// What people call the branch that starts at a node: the first name at or under its decorators.
std::string branch_name(const tree& behaviour, node_id node);

} // namespace vigil::ai
