#include "game/tools/panels/why.hpp"

#include "game/tools/gui/sentence.hpp"
#include "game/tools/gui/widgets.hpp"
#include "game/tools/tree_view/node_card.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace vigil::tools {
namespace {

void draw_status_sign(const node_card& card, face typeface = face::body) {
    const status_look look = look_of(card.status);
    ImGui::Dummy({px(12), measure({}, typeface).y});
    draw_icon(*ImGui::GetWindowDrawList(), card.flagged ? icon::warning : look.shape, last_widget().centre(),
              px(10), card.flagged ? palette::warning : look.paint);
    ImGui::SameLine();
}

/// How a node that this tick did not reach ended when one last did.
void draw_last_ending(const inspection& inspected, ai::node_id node) {
    const npc_tree running = inspected.selected_tree();
    const ai::node_record& record = inspected.journal().record(running.self, node);
    if (status_of(record.last) != node_status::idle && !inspected.journal().is_fresh(running.self, node)) {
        sentence_text(fmt::format("{} {:.1f} s ago{}{}", look_of(status_of(record.last)).word,
                                  running.agents.now() - record.time, record.reason.empty() ? "" : ": ",
                                  to_string(ai::describe(record.reason, running.tree(), node, record.time))),
                      theme::muted, face::small);
    }
}

void draw_sentence(const inspection& inspected, ai::node_id node) {
    const npc_tree running = inspected.selected_tree();
    const ai::node_info& info = running.tree()[node];
    const node_card card = card_of(inspected, node);
    draw_status_sign(card);
    const std::string title = title_of(running.tree(), node);
    text(fit_text(title, px(170), face::strong), theme::text, face::strong);
    ImGui::SameLine();
    const std::string file = std::filesystem::path(info.origin.file).filename().string();
    const std::string type = title == info.type->name ? "" : info.type->name + " ";
    text(fit_text(type + "in " + file, px(200)), theme::faint);
    const std::string sentence = inspected.why(node);
    sentence_text(sentence, card.flagged ? palette::warning : theme::text);
    if (card.shows_state && sentence.find(card.detail) == std::string::npos) {
        wrapped_text(card.detail, theme::muted, face::small);
    }
    draw_last_ending(inspected, node);
}

void draw_node_controls(inspection& inspected, ai::node_id node) {
    const ai::tree tree = inspected.selected_tree().tree();
    constexpr std::array<std::string_view, 5> moments{"Entry", "Start", "Success", "Failure", "Abort"};
    row_text("Break on", theme::muted, face::small);
    for (std::size_t index = 0; index < moments.size(); ++index) {
        const auto moment = static_cast<node_moment>(index);
        ImGui::SameLine(index == 0 ? px(60) : 0, index == 0 ? 0 : px(3));
        if (button(moments[index],
                   inspected.breakpoints().has(tree, node, inspected.selected_name(), moment))) {
            inspected.breakpoints().toggle(tree, node, inspected.selected_name(), moment);
        }
        tooltip(fmt::format("Pause when this node {}.", words_for(moment)));
    }

    const std::optional<ai::status> forced = inspected.selected_tree().inspect(node).forced;
    row_text("Force to", theme::muted, face::small);
    for (const bool succeed : {true, false}) {
        const bool on = forced == (succeed ? ai::status::success : ai::status::failure);
        const match::forced wanted = succeed ? match::forced::success : match::forced::failure;
        ImGui::SameLine(succeed ? px(60) : 0, succeed ? 0 : px(3));
        if (button(succeed ? "Succeed" : "Fail", on)) {
            inspected.apply(match::force_result{inspected.selected(), node, on ? match::forced::no : wanted});
        }
        tooltip("For this NPC the node gives that result without running, until you click again.");
    }
}

void draw_overview_line(inspection& inspected, ai::node_id node, std::string_view lead) {
    const ai::tree& tree = inspected.selected_tree().tree();
    const std::string title = fmt::format("{}{}", lead, title_of(tree, namesake_of(tree, node)));
    node_card card = card_of(inspected, node);
    if (!lead.empty() && card.status != node_status::failed) {
        // How a rival once ended says nothing of why it is not running now.
        card.status = node_status::idle;
    }
    ImGui::PushID(static_cast<int>(node));
    ImGui::BeginGroup();
    draw_status_sign(card, face::small);
    text(fit_text(title, px(104), face::small_strong), theme::text, face::small_strong);
    ImGui::SameLine(px(128));
    sentence_text(inspected.why_failed(node), card.flagged ? palette::warning : theme::muted, face::small);
    ImGui::EndGroup();
    ImGui::PopID();
    if (ImGui::IsItemClicked()) {
        inspected.choose(node);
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
void draw_overview(inspection& inspected) {
    const npc_tree running = inspected.selected_tree();
    const ai::tree& tree = running.tree();
    const ai::journal& journal = inspected.journal();
    const std::vector<ai::node_id> active =
        running.is_live() ? running.agents.running_nodes(running.agent) : std::vector<ai::node_id>{};
    const ai::node_id leaf = active.empty() ? 0 : active.back();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(4)});
    if (active.empty()) {
        draw_overview_line(inspected, 0, "");
    } else {
        draw_status_sign(card_of(inspected, leaf));
        wrapped_text(path_to(tree, leaf), theme::text, face::strong);
    }
    for (ai::node_id node = 0; node < tree.nodes().size();) {
        const bool is_news = journal.is_restarting(running.self, node) ||
                             (journal.is_fresh(running.self, node) &&
                              journal.record(running.self, node).last == ai::node_record::ending::aborted);
        if (is_news) {
            draw_overview_line(inspected, node, "");
        }
        node = is_news ? tree[node].end : node + 1;
    }
    for (ai::node_id node = leaf; node != 0; node = tree[node].parent) {
        const ai::node_info& parent = tree[tree[node].parent];
        for (const ai::node_id rival : parent.children) {
            const bool was_refused =
                journal.is_fresh(running.self, rival) &&
                journal.record(running.self, rival).last == ai::node_record::ending::failure;
            if (was_refused || (parent.type->name == "utility_selector" && rival != node)) {
                draw_overview_line(inspected, rival, "Not ");
            }
        }
    }
    ImGui::PopStyleVar();
}

} // namespace

void draw_why(inspection& inspected, std::optional<ai::node_id> node) {
    const float footer = node ? 2 * ImGui::GetFrameHeightWithSpacing() : 0;
    ImGui::BeginChild("sentences", {0, -footer});
    if (node) {
        draw_sentence(inspected, *node);
        const ai::node_info& info = inspected.selected_tree().tree()[*node];
        wrapped_text(info.note.empty() ? plain_sentence(info.type->description) : info.note, theme::faint,
                     face::small);
    } else {
        draw_overview(inspected);
        wrapped_text("Point at any node for its reason. Click it to break, force or edit.", theme::faint,
                     face::small);
    }
    ImGui::EndChild();
    if (node) {
        draw_node_controls(inspected, *node);
    }
}

void show_why_tip(const inspection& inspected, ai::node_id node, std::optional<vec2> top_right) {
    if (top_right) {
        ImGui::SetNextWindowPos(to_imgui(*top_right), ImGuiCond_Always, {1, 0});
    }
    ImGui::SetNextWindowSize({px(380), 0});
    ImGui::BeginTooltip();
    draw_sentence(inspected, node);
    ImGui::EndTooltip();
}

void draw_breakpoints(inspection& inspected) {
    breakpoint_list& points = inspected.breakpoints();
    if (points.all().empty()) {
        wrapped_text("Click the sign at the left of a node to pause when it starts. The Why tab can break on "
                     "a node's entry, result or abort too.",
                     theme::muted);
    }
    for (std::size_t index = 0; index < points.all().size(); ++index) {
        breakpoint point = points.all()[index];
        ImGui::PushID(static_cast<int>(index));
        const bool removed = icon_button(icon::cross, "Remove");
        ImGui::SameLine();
        const std::string words = fmt::format("{}: {} {}", point.for_every_npc ? "anyone" : point.npc,
                                              point.node.label, words_for(point.moment));
        row_text(fit_text(words, ImGui::GetContentRegionAvail().x - px(104)));
        align_right(px(98));
        if (toggle("Any NPC", point.for_every_npc)) {
            points.set_for_every_npc(index, point.for_every_npc);
        }
        ImGui::PopID();
        if (removed) {
            points.remove(index);
        }
    }
}

} // namespace vigil::tools
