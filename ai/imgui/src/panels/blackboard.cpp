#include <vigil/ui/detail/blackboard.hpp>

#include <vigil/ai/node_fields.hpp>
#include <vigil/json/names.hpp>
#include <vigil/ui/widgets.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace vigil::ui {
namespace {

constexpr double highlight_seconds = 1.5;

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

std::optional<json::value> edit_key(const std::string& name, const ai::value& held,
                                    const std::string& shown) {
    if (const bool* truth = std::get_if<bool>(&held)) {
        bool on = *truth;
        ImGui::PushID("value");
        const bool flipped = toggle({}, on);
        ImGui::PopID();
        name_widget("field " + name, last_widget());
        ImGui::SameLine();
        row_text(shown);
        return flipped ? std::optional(json::value(on)) : std::nullopt;
    }
    const auto* words = std::get_if<std::string>(&held);
    std::string typed = words != nullptr ? *words : shown;
    ImGui::SetNextItemWidth(-1);
    return text_field(name.c_str(), typed) ? std::optional(ai::typed_value(ai::type_of(held), typed))
                                           : std::nullopt;
}

} // namespace

void blackboard_panel::draw_row(ai::debug_focus& focus, ai::key_id key) {
    const ai::key_info& info = focus.tree().keys()[key];
    const std::optional<ai::value> held = focus.target().get(focus.selected(), key);
    const std::string shown =
        held ? to_string(*held, info.type, [&](ai::entity thing) { return focus.target().name_of(thing); })
             : "not recorded";
    const double now = focus.target().clock().now;
    sighting& seen = seen_.try_emplace(info.name, sighting{shown}).first->second;
    if (seen.text != shown) {
        seen = {shown, now};
    }

    ai::live_target* const live = focus.target().live();
    const bool is_fact = info.scope == ai::scope::fact;
    const bool is_fixed = is_fact || live == nullptr || !held;
    const vec2 size{ImGui::GetContentRegionAvail().x,
                    is_fixed ? ImGui::GetTextLineHeight() + px(2) : ImGui::GetFrameHeight()};
    const box row = box::at(from_imgui(ImGui::GetCursorScreenPos()), size);
    const float name_width = size.x * 0.56F;
    const float glow = !seen.changed || now < *seen.changed
                           ? 0
                           : static_cast<float>(1 - (now - *seen.changed) / highlight_seconds);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (glow > 0) {
        fill_box(canvas, row, faded(theme::warning, 0.16F * glow), px(3));
        draw_icon(canvas, icon::dot, {row.low.x + px(5), row.centre().y}, px(6), faded(theme::warning, glow));
    }
    const float text_top = row.centre().y - ImGui::GetTextLineHeight() / 2;
    draw_text(canvas, {row.low.x + px(12), text_top}, fit_text(short_name(info.name), name_width - px(16)),
              is_fact ? theme::muted : theme::text);
    ImGui::Dummy({name_width, size.y});
    tooltip(info.name + " (" + std::string(to_string(info.scope)) + ' ' + std::string(to_string(info.type)) +
            "). " + info.description);
    if (is_fixed) {
        draw_text(canvas, {row.low.x + name_width, text_top}, fit_text(shown, size.x - name_width),
                  held ? theme::text : theme::faint);
        return;
    }
    ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(key));
    if (const std::optional<json::value> edited = edit_key(info.name, *held, shown)) {
        refusal_ = live->set(focus.selected(), key, *edited)
                       ? ""
                       : info.name + " takes a value of type " + std::string(to_string(info.type)) +
                             ", and is unchanged.";
    }
    ImGui::PopID();
}

void blackboard_panel::draw(ai::debug_focus& focus) {
    if (!focus.is_live()) {
        wrapped_text(focus.name() + "’s tree has stopped, and its blackboard is gone.", theme::muted);
        return;
    }
    const bool was_hidden =
        std::exchange(seen_on_frame_, ImGui::GetFrameCount()) + 1 != ImGui::GetFrameCount();
    if (std::exchange(seen_of_, focus.selected()) != focus.selected() || was_hidden) {
        seen_.clear();
        refusal_.clear();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(104));
    search_field("filter", search_, "Filter");
    ImGui::SameLine(0, px(10));
    toggle("All facts", all_facts_);
    tooltip("Also those that this tree does not read.");

    if (!refusal_.empty()) {
        wrapped_text(refusal_, theme::warning, face::caption);
    }

    const ai::tree tree = focus.tree();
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
            draw_row(focus, key);
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace vigil::ui
