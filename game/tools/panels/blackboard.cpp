#include "game/tools/panels/blackboard.hpp"

#include "game/npc/system.hpp"
#include "game/tools/editing/node_fields.hpp"
#include "game/tools/gui/widgets.hpp"

#include <fmt/core.h>

namespace vigil::tools {
namespace {

constexpr float highlight_ticks = 90;

/// As a level would give it. A point may be typed without its brackets.
json::value typed_value(ai::value_type type, const std::string& typed) {
    if (type == ai::value_type::string) {
        return typed;
    }
    const bool is_bare_point = type == ai::value_type::point && typed.find(',') != std::string::npos &&
                               typed.find('[') == std::string::npos;
    return typed == "unset"
               ? json::value()
               : field_value(ai::parameter_kind::expression, is_bare_point ? "[" + typed + "]" : typed);
}

/// In the order shown: the keys of subtrees are many, and seldom the ones wanted.
constexpr std::array<std::string_view, 3> section_names{"KEYS", "FACTS FROM THE GAME", "KEYS OF SUBTREES"};

std::size_t section_of(const ai::key_info& key) {
    if (key.scope == ai::scope::fact) {
        return 1;
    }
    return key.name.find('/') == std::string::npos ? 0 : 2;
}

/// Without the subtrees that its own is in.
std::string_view short_name(std::string_view key) {
    const std::size_t last = key.rfind('/');
    return last == std::string_view::npos || last == 0 ? key : key.substr(key.rfind('/', last - 1) + 1);
}

std::optional<json::value> edit_key(const ai::value& held, const std::string& shown) {
    if (const bool* truth = std::get_if<bool>(&held)) {
        bool on = *truth;
        ImGui::PushID("value");
        const bool flipped = toggle({}, on);
        ImGui::PopID();
        ImGui::SameLine();
        row_text(shown);
        return flipped ? std::optional(json::value(on)) : std::nullopt;
    }
    const auto* words = std::get_if<std::string>(&held);
    std::string typed = words != nullptr ? *words : shown;
    ImGui::SetNextItemWidth(-1);
    return text_field("value", typed) ? std::optional(typed_value(ai::type_of(held), typed)) : std::nullopt;
}

} // namespace

void blackboard_panel::draw_row(inspection& inspected, ai::key_id key) {
    const npc_tree running = inspected.selected_tree();
    const ai::key_info& info = running.tree().keys()[key];
    const ai::value held = running.agents.get(running.agent, key, inspected.played().npcs().host());
    const std::string shown =
        to_string(held, [&](ai::entity thing) { return actor_name(inspected.state(), thing); });
    const world::tick now = inspected.session().now();
    sighting& seen = seen_.try_emplace(info.name, sighting{shown}).first->second;
    if (seen.text != shown) {
        seen = {shown, now};
    }

    const bool is_fact = info.scope == ai::scope::fact;
    const vec2 size{ImGui::GetContentRegionAvail().x,
                    is_fact ? ImGui::GetTextLineHeight() + px(2) : ImGui::GetFrameHeight()};
    const box row = box::at(from_imgui(ImGui::GetCursorScreenPos()), size);
    const float name_width = size.x * 0.56F;
    const float glow =
        now < seen.changed ? 0 : std::max(0.0F, 1 - static_cast<float>(now - seen.changed) / highlight_ticks);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (glow > 0) {
        fill_box(canvas, row, faded(palette::warning, 0.16F * glow), px(3));
        draw_icon(canvas, icon::dot, {row.low.x + px(5), row.centre().y}, px(6),
                  faded(palette::warning, glow));
    }
    const float text_top = row.centre().y - ImGui::GetTextLineHeight() / 2;
    draw_text(canvas, {row.low.x + px(12), text_top}, fit_text(short_name(info.name), name_width - px(16)),
              is_fact ? theme::muted : theme::text);
    ImGui::Dummy({name_width, size.y});
    tooltip(fmt::format("{} ({} {}). {}", info.name, to_string(info.scope), to_string(info.type),
                        info.description));
    if (is_fact) {
        draw_text(canvas, {row.low.x + name_width, text_top}, fit_text(shown, size.x - name_width));
        return;
    }
    ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(key));
    if (const std::optional<json::value> edited = edit_key(held, shown)) {
        inspected.apply(
            match::set_blackboard{inspected.selected(), info.name, *edited},
            fmt::format("{} takes a value of type {}, and is unchanged.", info.name, to_string(info.type)));
    }
    ImGui::PopID();
}

void blackboard_panel::draw(inspection& inspected) {
    if (!inspected.selected_tree().is_live()) {
        wrapped_text(inspected.selected_name() + " is down. Rewind to see its blackboard.", theme::muted);
        return;
    }
    const bool was_hidden =
        std::exchange(seen_on_frame_, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount();
    if (std::exchange(seen_of_, inspected.selected()) != inspected.selected() || was_hidden) {
        seen_.clear();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(104));
    search_field("search", search_, "Filter");
    ImGui::SameLine(0, px(10));
    toggle("All facts", all_facts_);
    tooltip("Also those that this tree does not read.");

    const ai::tree tree = inspected.selected_tree().tree();
    ImGui::BeginChild("keys");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(6), px(2)});
    for (std::size_t section = 0; section < section_names.size(); ++section) {
        bool headed = false;
        for (ai::key_id key = 0; key < tree.keys().size(); ++key) {
            const ai::key_info& info = tree.keys()[key];
            if (section_of(info) != section || (info.scope == ai::scope::fact && !info.used && !all_facts_) ||
                json::lower_case(info.name).find(json::lower_case(search_)) == std::string::npos) {
                continue;
            }
            if (!std::exchange(headed, true)) {
                heading(section_names[section]);
            }
            draw_row(inspected, key);
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace vigil::tools
