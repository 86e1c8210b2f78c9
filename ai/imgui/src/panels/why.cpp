#include <vigil/ui/detail/why.hpp>

#include <vigil/ui/detail/node_card.hpp>
#include <vigil/ui/detail/sentence.hpp>
#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <filesystem>

namespace vigil::ui {
namespace {

void draw_status_sign(const node_card& card, face typeface = face::body) {
    const status_look look = look_of(card.status);
    ImGui::Dummy({px(12), measure({}, typeface).y});
    draw_icon(*ImGui::GetWindowDrawList(), card.flagged ? icon::warning : look.shape, last_widget().centre(),
              px(10), card.flagged ? theme::warning : look.paint);
    ImGui::SameLine();
}

/// How a node that this tick did not reach ended when one last did.
void draw_last_ending(const ai::debug_focus& focus, ai::node_id node) {
    const ai::node_record record = focus.record(node);
    if (status_of(record.last) != node_status::idle && !focus.is_fresh(node)) {
        const ai::phrase reason = focus.reason(node);
        sentence_text(ai::phrase(std::string(look_of(status_of(record.last)).word) + ' ' +
                                 fixed(focus.seconds_since(node), 1) +
                                 (reason.empty() ? " s ago" : " s ago: ")) +
                          reason,
                      theme::muted, face::caption);
    }
}

void draw_sentence(const ai::debug_focus& focus, ai::node_id node) {
    const ai::node_info& info = focus.tree()[node];
    const node_card card = card_of(focus, node);
    draw_status_sign(card);
    const std::string title = title_of(focus.tree(), node);
    text(fit_text(title, px(170), face::strong), theme::text, face::strong);
    ImGui::SameLine();
    const std::string file = std::filesystem::path(info.origin.file).filename().string();
    const std::string type = title == info.type->name ? "" : info.type->name + " ";
    text(fit_text(type + "in " + file, px(200)), theme::faint);
    const ai::explanation why = focus.why(node);
    const ai::phrase sentence =
        ai::phrase(why.lead + (why.lead.empty() || why.detail.empty() ? "" : ": ")) + why.detail;
    sentence_text(sentence, card.flagged ? theme::warning : theme::text);
    if (card.shows_state && card.detail != why.detail.plain()) {
        wrapped_text(card.detail, theme::muted, face::caption);
    }
    draw_last_ending(focus, node);
}

void draw_node_controls(const ai::debug_focus& focus, ai::live_target& live, ai::node_id node) {
    // A control may make the host swap its trees.
    const ai::tree tree = focus.tree(); // NOLINT(performance-unnecessary-copy-initialization)
    constexpr std::array<std::string_view, 5> moments{"Entry", "Start", "Success", "Failure", "Abort"};
    const float labels = measure("Break on", face::caption).x + px(10);
    row_text("Break on", theme::muted, face::caption);
    for (std::size_t index = 0; index < moments.size(); ++index) {
        const auto moment = static_cast<ai::node_moment>(index);
        ImGui::SameLine(index == 0 ? labels : 0, index == 0 ? 0 : px(3));
        if (button(moments[index], live.breakpoints().has(tree, node, focus.name(), moment))) {
            live.breakpoints().toggle(tree, node, focus.name(), moment);
        }
        tooltip("Pause when this node " + std::string(words_for(moment)) + '.');
    }

    const std::optional<ai::status> forced = focus.inspect(node).forced;
    row_text("Force to", theme::muted, face::caption);
    for (const bool succeed : {true, false}) {
        const ai::status wanted = succeed ? ai::status::success : ai::status::failure;
        const bool on = forced == wanted;
        ImGui::SameLine(succeed ? labels : 0, succeed ? 0 : px(3));
        if (button(succeed ? "Succeed" : "Fail", on)) {
            live.force(focus.selected(), node, on ? std::nullopt : std::optional(wanted));
        }
        tooltip("For " + focus.name() +
                " the node gives that result without running, until you click again.");
    }
}

void draw_overview_line(ai::debug_focus& focus, ai::node_id node, std::string_view lead) {
    const ai::tree& tree = focus.tree();
    const std::string title = std::string(lead) + title_of(tree, namesake_of(tree, node));
    node_card card = card_of(focus, node);
    if (!lead.empty() && card.status != node_status::failed) {
        // How a rival once ended says nothing of why it is not running now.
        card.status = node_status::idle;
    }
    ImGui::PushID(static_cast<int>(node));
    ImGui::BeginGroup();
    draw_status_sign(card, face::caption);
    text(fit_text(title, px(104), face::caption_strong), theme::text, face::caption_strong);
    ImGui::SameLine(px(128));
    // The sign says that it failed or was not reached.
    const ai::explanation why = focus.why(node);
    sentence_text(why.detail.empty() ? ai::phrase(why.lead) : why.detail,
                  card.flagged ? theme::warning : theme::muted, face::caption);
    ImGui::EndGroup();
    ImGui::PopID();
    if (ImGui::IsItemClicked()) {
        focus.choose(node);
    }
}

/// "Chase › Fight › Attack › strike".
std::string path_to(const ai::tree& tree, ai::node_id leaf) {
    std::string path = title_of(tree, leaf);
    for (ai::node_id node = tree[leaf].parent; node != ai::no_node; node = tree[node].parent) {
        if (!tree[node].name.empty()) {
            path.insert(0, tree[node].name + " › ");
        }
    }
    return path;
}

/// What is running and anything that has just been aborted, then the branches that would have gone before the
/// running ones, the nearest first.
void draw_overview(ai::debug_focus& focus) {
    const ai::tree& tree = focus.tree();
    ai::node_id leaf = 0;
    for (ai::node_id node = 0; node < tree.nodes().size(); node = leaf == node ? node + 1 : tree[node].end) {
        leaf = focus.is_running(node) ? node : leaf;
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
    if (!focus.is_running(0)) {
        draw_overview_line(focus, 0, "");
    } else {
        draw_status_sign(card_of(focus, leaf));
        wrapped_text(path_to(tree, leaf), theme::text, face::strong);
    }
    for (ai::node_id node = 0; node < tree.nodes().size();) {
        const bool is_news =
            focus.is_restarting(node) ||
            (focus.is_fresh(node) && focus.record(node).last == ai::node_record::ending::aborted);
        if (is_news) {
            draw_overview_line(focus, node, "");
        }
        node = is_news ? tree[node].end : node + 1;
    }
    for (ai::node_id node = leaf; node != 0; node = tree[node].parent) {
        const ai::node_info& parent = tree[tree[node].parent];
        for (const ai::node_id rival : parent.children) {
            const bool was_refused =
                focus.is_fresh(rival) && focus.record(rival).last == ai::node_record::ending::failure;
            if (was_refused || (parent.type->traits.order == ai::child_order::by_utility && rival != node)) {
                draw_overview_line(focus, rival, "Not ");
            }
        }
    }
    ImGui::PopStyleVar();
}

} // namespace

void draw_why(ai::debug_focus& focus) {
    const std::optional<ai::node_id> node = focus.chosen();
    ai::live_target* const live = focus.target().live();
    const float footer = node && live != nullptr ? 2 * ImGui::GetFrameHeightWithSpacing() : 0;
    ImGui::BeginChild("sentences", {0, -footer});
    if (node) {
        draw_sentence(focus, *node);
        const ai::node_info& info = focus.tree()[*node];
        wrapped_text(info.note.empty() ? plain_sentence(info.type->description) : info.note, theme::faint,
                     face::caption);
    } else {
        draw_overview(focus);
        wrapped_text(live != nullptr ? "Point at any node for its reason. Click it to break, force or edit."
                                     : "Point at any node for its reason.",
                     theme::faint, face::caption);
    }
    ImGui::EndChild();
    if (node && live != nullptr) {
        draw_node_controls(focus, *live, *node);
    }
}

void show_why_tip(const ai::debug_focus& focus, ai::node_id node, std::optional<vec2> top_right) {
    if (top_right) {
        ImGui::SetNextWindowPos(to_imgui(*top_right), ImGuiCond_Always, {1, 0});
    }
    ImGui::SetNextWindowSize({px(380), 0});
    ImGui::BeginTooltip();
    draw_sentence(focus, node);
    ImGui::EndTooltip();
}

void draw_breakpoints(ai::breakpoint_list& points) {
    if (points.all().empty()) {
        wrapped_text("Click the sign at the left of a node to pause when it starts. The Why tab can break on "
                     "a node's entry, result or abort too.",
                     theme::muted);
    }
    for (std::size_t index = 0; index < points.all().size(); ++index) {
        ai::breakpoint point = points.all()[index];
        ImGui::PushID(static_cast<int>(index));
        const bool removed = icon_button(icon::cross, "Remove");
        ImGui::SameLine();
        const std::string words = (point.for_everyone ? "anyone" : point.agent) + ": " + point.node.label +
                                  ' ' + std::string(words_for(point.moment));
        row_text(fit_text(words, ImGui::GetContentRegionAvail().x - px(104)));
        align_right(px(98));
        if (toggle("Anyone", point.for_everyone)) {
            points.set_for_everyone(index, point.for_everyone);
        }
        ImGui::PopID();
        if (removed) {
            points.remove(index);
        }
    }
}

} // namespace vigil::ui
