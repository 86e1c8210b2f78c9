#pragma once

#include <vigil/ai/debug_focus.hpp>
#include <vigil/ui/icons.hpp>

namespace vigil::ui {

enum class node_status { idle, running, succeeded, failed, aborted };

/// What is shown of one node.
struct node_card {
    node_status status = node_status::idle;
    /// From 1, for a result of the last tick, down to 0 as it fades.
    float freshness = 0;
    /// Its timer, permits, score or reason, or else its parameters.
    std::string detail;
    /// Whether `detail` tells of the present, not just of the file.
    bool detail_is_live = false;
    /// Whether it has a timer, permits, a score or a plan in it.
    bool shows_state = false;
    /// The share of a timer that is left, or of the best utility.
    std::optional<float> gauge;
    /// It is forced, or is being restarted on every tick, or has a warning.
    bool flagged = false;
    /// It is incomplete or wrong.
    bool has_error = false;

    bool takes_breakpoint = false;
    bool has_breakpoint = false;
    bool can_fold = false;
    bool folded = false;
    /// For an editor, where most nodes are idle: the colour of its kind, in place of the idle sign's grey.
    std::optional<colour> kind_paint;
};

/// Of the selected agent's tree. A `folded` node speaks for the decorator below it that decided its result.
node_card card_of(const ai::debug_focus& focus, ai::node_id node, bool folded = false);

/// Whether it only arranges other nodes, and has no name, score or timer of its own to show.
bool is_plumbing(const ai::tree& tree, ai::node_id node);

struct status_look {
    icon shape;
    colour paint;
    std::string_view word;
};

node_status status_of(ai::node_record::ending last);
status_look look_of(node_status status);

} // namespace vigil::ui
