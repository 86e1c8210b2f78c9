#include "game/tools/editing/node_form.hpp"

#include "game/npc/tree_set.hpp"
#include "game/tools/editing/node_fields.hpp"
#include "game/tools/editing/tree_edits.hpp"
#include "game/tools/gui/widgets.hpp"

namespace vigil::tools {
namespace {

void begin_field(std::string_view name, std::string_view help, bool missing = false) {
    row_text(fit_text(name, px(92)), missing ? palette::warning : theme::muted);
    tooltip(help);
    ImGui::SameLine(px(98));
    ImGui::SetNextItemWidth(-1);
}

std::optional<json::value> edit_choice(const ai::parameter_info& parameter, const json::value& shown) {
    std::optional<json::value> picked;
    if (begin_choice("choice", field_text(shown))) {
        for (const std::string& word : parameter.choices) {
            if (list_row(word, json::same_name(word, shown.string()))) {
                picked = word;
            }
        }
        ImGui::EndCombo();
    }
    return picked;
}

std::optional<json::value> edit_value(const ai::parameter_info& parameter, const json::value& written) {
    const json::value& shown = written.is_null() ? parameter.fallback : written;
    if (parameter.kind == ai::parameter_kind::choice) {
        return edit_choice(parameter, shown);
    }
    if (parameter.kind == ai::parameter_kind::flag) {
        bool on = shown.boolean();
        return toggle({}, on) ? std::optional(json::value(on) == parameter.fallback ? json::value() : on)
                              : std::nullopt;
    }
    std::string typed = field_text(written);
    const std::string hint = parameter.required ? describe(parameter) : field_text(parameter.fallback);
    if (measure(typed).x + px(16) > ImGui::GetContentRegionAvail().x) {
        ImGui::NewLine();
        ImGui::SetNextItemWidth(-1);
    }
    const bool changed = text_field("text", typed, hint);
    return changed ? std::optional(field_value(parameter.kind, typed)) : std::nullopt;
}

bool edit_field(json::value& node, const ai::parameter_info& parameter) {
    ImGui::PushID(parameter.name.c_str());
    begin_field(parameter.name, parameter.description,
                parameter.required && node.find(parameter.name) == nullptr);
    const std::optional<json::value> edited = edit_value(parameter, node[parameter.name]);
    ImGui::PopID();
    if (edited) {
        set_node_field(node, parameter.name, *edited);
    }
    return edited.has_value();
}

bool edit_optional(json::value& holder, const char* name, ai::parameter_kind kind, const char* description) {
    return edit_field(holder, {.name = name, .description = description, .kind = kind, .required = false});
}

} // namespace

const ai::node_type* pick_node_type(std::string& search, std::size_t children) {
    if (ImGui::IsWindowAppearing()) {
        search.clear();
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(px(270));
    search_field("search", search, "Type to search, Enter to pick");
    const bool entered = ImGui::IsItemDeactivatedAfterEdit() && !ImGui::IsAnyMouseDown() && !search.empty();
    const std::string wanted = json::lower_case(search);

    const ai::node_type* picked = nullptr;
    const ai::node_type* best_match = nullptr;
    ImGui::BeginChild("types", {px(270), px(230)});
    for (const auto& type : npc::known_nodes().types()) {
        if (!can_hold(*type, children) || type->name.find(wanted) == std::string::npos) {
            continue;
        }
        best_match = best_match == nullptr || type->name == wanted ? type.get() : best_match;
        picked = list_row(type->name, false, to_string(type->kind)) ? type.get() : picked;
        tooltip(type->description);
    }
    ImGui::EndChild();
    picked = entered ? best_match : picked;
    if (picked != nullptr) {
        ImGui::CloseCurrentPopup();
    }
    return picked;
}

bool edit_node_fields(json::value& node, const std::vector<ai::parameter_info>& slot, std::string& search) {
    const ai::node_type* type = npc::known_nodes().find(node["type"].string());
    bool changed = false;
    begin_field("type", type->description);
    if (begin_choice("type", type->name)) {
        if (const ai::node_type* picked = pick_node_type(search, count_children(node))) {
            node = with_type(node, type, *picked);
            type = picked;
            changed = true;
        }
        ImGui::EndCombo();
    }
    for (const auto* parameters : {&type->parameters, &slot}) {
        for (const ai::parameter_info& parameter : *parameters) {
            changed |= edit_field(node, parameter);
        }
    }
    changed |= edit_optional(node, "name", ai::parameter_kind::text,
                             "What labels, the timeline and scenarios call it.");
    changed |= edit_optional(node, "note", ai::parameter_kind::text, "For whoever reads the tree.");
    return changed;
}

bool edit_declarations(json::value& file) {
    constexpr auto mapping = ai::parameter_kind::mapping;
    const bool keys =
        edit_optional(file, "blackboard", mapping, R"(The file's own keys, as in {"ammo": 3}.)");
    const bool shared =
        edit_optional(file, "shared", mapping, R"(Shared keys, as in {"group": {"alarm": false}}.)");
    return edit_optional(file, "semaphores", mapping,
                         R"(As in {"attack": {"permits": 2, "scope": "group"}}.)") ||
           keys || shared;
}

} // namespace vigil::tools
