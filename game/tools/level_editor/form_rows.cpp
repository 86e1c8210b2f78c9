#include "game/tools/level_editor/form_rows.hpp"

#include "game/level/text.hpp"
#include "game/tools/gui/widgets.hpp"

#include <vigil/json/parse.hpp>
#include <vigil/json/write.hpp>

#include <fmt/format.h>

namespace vigil::tools {

json::value value_of_typing(const std::string& typed) {
    json::diagnostics ignored;
    auto parsed = json::parse(typed, {}, ignored);
    if (!parsed) {
        parsed = json::parse("[" + typed + "]", {}, ignored);
    }
    return typed.empty() ? json::value{} : parsed ? parsed->root : json::value(typed);
}

std::string typing_of(const json::value& written) {
    const bool is_plain_word = written.is_string() && value_of_typing(written.string()) == written;
    if (const json::array& pair = written.items(); pair.size() == 2) {
        return fmt::format("[{}, {}]", json::to_compact(pair[0]), json::to_compact(pair[1]));
    }
    return written.is_null() ? "" : is_plain_word ? written.string() : json::to_compact(written);
}

void form_rows::label(std::string_view words, float width, bool is_set) {
    const float start = ImGui::GetCursorPosX();
    row_text(fit_text(words, px(width - 6)), is_set ? theme::accent : theme::muted);
    ImGui::SameLine(start + px(width));
    ImGui::SetNextItemWidth(-1);
}

std::optional<std::string> form_rows::field(std::string_view name, std::string shown, std::string_view hint) {
    label(name);
    return text_field(std::string(name).c_str(), shown, hint) ? std::optional(shown) : std::nullopt;
}

void form_rows::set_words(std::string_view key, const std::string& typed) {
    change_.set(part_, key, typed.empty() ? json::value{} : json::value(typed));
}

void form_rows::words(std::string_view name, std::string_view key, std::string_view hint) {
    if (const auto typed = field(name, written_[key].string(), hint)) {
        set_words(key, *typed);
    }
}

void form_rows::data(std::string_view name, std::string_view key, std::string_view hint) {
    if (const auto typed = field(name, typing_of(written_[key]), hint)) {
        change_.set(part_, key, value_of_typing(*typed));
    }
}

void form_rows::named_choice(const char* name, std::string_view key, std::string_view hint,
                             const std::vector<std::string>& known) {
    ImGui::PushID(name);
    label(name);
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
    if (std::string typed = written_[key].string(); text_field("typed", typed, hint)) {
        set_words(key, typed);
    }
    ImGui::SameLine();
    if (icon_button(icon::down, "Choose")) {
        ImGui::OpenPopup("known");
    }
    if (ImGui::BeginPopup("known")) {
        for (const std::string& each : known) {
            if (list_row(each.empty() ? hint : each, each == written_[key].string())) {
                set_words(key, each);
            }
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void form_rows::names(std::string_view name, std::string_view key, std::string_view hint) {
    std::string shown = written_[key].string();
    for (const json::value& each : written_[key].items()) {
        shown += (shown.empty() ? "" : ", ") + each.string();
    }
    if (const auto typed = field(name, shown, hint)) {
        const std::vector<std::string> list = level::comma_separated(*typed);
        change_.set(part_, key,
                    list.empty() ? json::value{} : json::value(json::array(list.begin(), list.end())));
    }
}

void form_rows::flag(std::string_view name, std::string_view key, bool present) {
    if (toggle(name, present)) {
        change_.set(part_, key, present);
    }
}

void form_rows::entry(std::string_view group, std::string_view key, const std::string& hint,
                      std::string_view description) {
    std::string typed = typing_of(written_[group][key]);
    label(key, 140, !typed.empty());
    if (text_field(std::string(key).c_str(), typed, hint)) {
        change_.set_entry(part_, group, key, value_of_typing(typed));
    }
    if (!description.empty()) {
        tooltip(description);
    }
}

} // namespace vigil::tools
