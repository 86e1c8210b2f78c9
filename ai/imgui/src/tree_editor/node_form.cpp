#include <vigil/ui/detail/node_form.hpp>

#include <vigil/json/names.hpp>
#include <vigil/ui/detail/draft_tree.hpp>
#include <vigil/ui/detail/sentence.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ui {
namespace {

using edited_value = std::optional<json::value>;

float icon_room() {
    return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
}

void begin_field(std::string_view name, std::string_view help, colour ink = theme::muted) {
    row_text(fit_text(name, px(86)), ink);
    tooltip(help);
    ImGui::SameLine(px(92));
    ImGui::SetNextItemWidth(-1);
}

/// One frame of one node's parameters.
class parameter_fields {
public:
    parameter_fields(editor_state& edited, std::vector<std::string>& offered)
        : edited_(edited), offered_(offered), file_(edited.root()), node_(edited.chosen_node()),
          problems_(edited.problems_at(edited.chosen())) {}

    const json::value& node() const { return node_; }

    void draw(const ai::parameter_info& parameter) {
        ImGui::PushID(parameter.name.c_str());
        const bool is_missing = parameter.required && node_.find(parameter.name) == nullptr;
        begin_field(parameter.name, parameter.description,
                    is_missing ? colour_of(json::severity::error) : theme::muted);
        const bool is_typed =
            parameter.kind == ai::parameter_kind::expression || parameter.kind == ai::parameter_kind::key ||
            (parameter.kind == ai::parameter_kind::text && parameter.refers_to != ai::reference::tree_file &&
             parameter.refers_to != ai::reference::semaphore);
        takes_keyboard_ = is_missing && is_typed && std::exchange(edited_.asks_for_fields, false);
        if (const edited_value changed = edit(parameter, json::value(node_[parameter.name]))) {
            ai::set_node_field(node_, parameter.name, *changed);
            // Enter goes on to the next field that it lacks.
            asks_next_ = is_missing && key_pressed(hotkey::enter);
        }
        draw_problems(parameter.name);
        ImGui::PopID();
    }

    bool asks_next() const { return asks_next_; }

    /// Of that field or, with none, all that have not been drawn.
    void draw_problems(std::optional<std::string_view> field = {}) {
        std::erase_if(problems_, [&](const auto& each) {
            const bool is_meant = !field || json::same_name(each.first, *field);
            if (is_meant) {
                wrapped_text(plain_sentence(words_of(each.second)), colour_of(each.second.severity),
                             face::caption);
            }
            return is_meant;
        });
    }

private:
    edited_value edit(const ai::parameter_info& parameter, const json::value& written) {
        const json::value& shown = written.is_null() ? parameter.fallback : written;
        const char* const id = parameter.name.c_str();
        if (parameter.refers_to == ai::reference::transitions) {
            return edit_transitions(written);
        }
        if (parameter.refers_to == ai::reference::semaphore ||
            parameter.refers_to == ai::reference::tree_file) {
            return edit_reference(parameter, written);
        }
        switch (parameter.kind) {
        case ai::parameter_kind::choice: {
            const std::optional<std::string> word = pick_word(id, ai::field_text(shown), parameter.choices);
            return word ? edited_value(*word) : std::nullopt;
        }
        case ai::parameter_kind::flag: {
            bool on = shown.boolean();
            const bool flipped = toggle({}, on);
            name_widget("field " + parameter.name, last_widget());
            return flipped ? edited_value(json::value(on) == parameter.fallback ? json::value() : on)
                           : std::nullopt;
        }
        case ai::parameter_kind::mapping:
            return edit_mapping(written);
        default:
            if (measure(ai::field_text(written)).x + px(16) > ImGui::GetContentRegionAvail().x) {
                ImGui::NewLine();
                ImGui::SetNextItemWidth(-1);
            }
            const bool shows_type =
                parameter.fallback.is_null() && parameter.kind != ai::parameter_kind::text;
            return edit_text(id, parameter, written,
                             shows_type ? describe(parameter) : ai::field_text(parameter.fallback));
        }
    }

    edited_value edit_text(const char* id, const ai::parameter_info& parameter, const json::value& written,
                           std::string_view hint) {
        const bool has_names =
            parameter.kind == ai::parameter_kind::expression || parameter.kind == ai::parameter_kind::key;
        const completer complete = [&](std::string_view begun) {
            std::vector<completion> found;
            for (ai::expression_name& each :
                 ai::complete_name(file_, edited_.catalogue(), parameter, begun)) {
                found.push_back({std::move(each.name), std::move(each.kind)});
            }
            return found;
        };
        if (std::exchange(takes_keyboard_, false)) {
            give_keyboard_to_next_field();
        }
        std::string typed = ai::field_text(written);
        const bool changed = text_field(id, typed, hint, has_names ? complete : completer());
        const std::string* const so_far = typed_so_far(id);
        const json::value present = so_far != nullptr ? ai::field_value(parameter.kind, *so_far) : written;
        if (const auto now =
                has_names && present.is_string() ? edited_.value_now(present.string()) : std::nullopt) {
            wrapped_text("now: " + *now, theme::value, face::caption);
            name_widget("now: " + *now, last_widget());
        }
        return changed ? edited_value(ai::field_value(parameter.kind, typed)) : std::nullopt;
    }

    void list_references(ai::reference kind) {
        offered_.clear();
        if (kind == ai::reference::semaphore) {
            for (const json::member& each : file_["semaphores"].members()) {
                offered_.push_back(each.key);
            }
            return;
        }
        std::vector<std::filesystem::path> files = edited_.documents.trees_in(edited_.file().parent_path());
        for (const auto& more : {edited_.documents.trees(),
                                 edited_.catalogue().tree_library().empty()
                                     ? std::vector<std::filesystem::path>()
                                     : edited_.documents.trees_in(edited_.catalogue().tree_library())}) {
            files.insert(files.end(), more.begin(), more.end());
        }
        for (const std::filesystem::path& file : files) {
            const std::string written = edited_.documents.reference_to(edited_.file(), file);
            if (file != edited_.file() &&
                std::find(offered_.begin(), offered_.end(), written) == offered_.end()) {
                offered_.push_back(written);
            }
        }
    }

    /// A field for any name, beside a list of the known ones.
    edited_value edit_reference(const ai::parameter_info& parameter, const json::value& written) {
        ImGui::SetNextItemWidth(-icon_room());
        edited_value changed = edit_text(parameter.name.c_str(), parameter, written, "");
        ImGui::SameLine();
        if (icon_button(icon::down, "Choose from a list")) {
            list_references(parameter.refers_to);
            ImGui::OpenPopup("known");
        }
        if (ImGui::BeginPopup("known")) {
            for (const std::string& name : offered_) {
                changed = list_row(name, name == written.string()) ? name : changed;
            }
            if (offered_.empty()) {
                text(parameter.refers_to == ai::reference::semaphore
                         ? "The Keys tab adds semaphores."
                         : "There is no other tree in this folder.",
                     theme::muted);
            }
            ImGui::EndPopup();
        }
        return changed;
    }

    /// The keys of the subtree's file, each with a field for what it stands for here.
    edited_value edit_subtree_keys(const json::value& written) {
        const auto file = edited_.documents.find_subtree(edited_.file(), node_["file"].string());
        json::diagnostics ignored;
        std::set<std::string> names;
        if (file && edited_.documents.open(*file, ignored)) {
            for (const json::member& key : edited_.documents.root(*file)["blackboard"].members()) {
                names.insert(key.key);
            }
        }
        for (const json::member& given : written.members()) {
            names.insert(given.key);
        }
        row_text(names.empty() ? "It has none." : "", theme::faint);
        edited_value changed;
        for (const std::string& name : names) {
            begin_field("  " + name, "Blank leaves the subtree a key of its own.");
            if (const edited_value ours = edit_text(name.c_str(), {}, written[name], "its own")) {
                changed = written;
                ai::set_node_field(*changed, name, *ours);
            }
        }
        return changed && changed->members().empty() ? json::value() : changed;
    }

    /// Keys, each with true or false.
    edited_value edit_mapping(const json::value& written) {
        if (const ai::node_type* type = ai::type_of_node(node_, edited_.catalogue());
            type != nullptr && type->kind == ai::node_kind::subtree && !is_in_slot) {
            return edit_subtree_keys(written);
        }
        json::object members = written.members();
        if (const edited_value added =
                edit_text("add a key", {.type = ai::value_type::boolean}, {}, "Add a key")) {
            members.push_back({ai::field_text(*added), true});
        }
        for (std::size_t index = 0; index < written.members().size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            ImGui::SetCursorPosX(px(92));
            if (bool on = members[index].value.boolean();
                toggle(fit_text(members[index].key, ImGui::GetContentRegionAvail().x - px(70)), on)) {
                members[index].value = on;
            }
            align_right(ImGui::GetFrameHeight());
            if (icon_button(icon::cross, "Remove")) {
                members[index].key.clear();
            }
            ImGui::PopID();
        }
        std::erase_if(members, [](const json::member& each) { return each.key.empty(); });
        return members == written.members() ? std::nullopt : edited_value(members);
    }

    std::vector<std::string> sibling_names() const {
        const ai::node_address parent(edited_.chosen().begin(), edited_.chosen().end() - 1);
        std::vector<std::string> names;
        for (const json::value& state : ai::children_of(*ai::node_at(file_, parent))) {
            if (!state["name"].string().empty()) {
                names.push_back(state["name"].string());
            }
        }
        return names;
    }

    void edit_trigger(json::value& transition) {
        static const std::vector<std::string> triggers{"when", "signal", "on"};
        // A signal's `when` is only a further test.
        const std::string trigger = transition.find("on") != nullptr       ? "on"
                                    : transition.find("signal") != nullptr ? "signal"
                                                                           : "when";
        ImGui::SetNextItemWidth(px(92) - ImGui::GetStyle().ItemSpacing.x);
        const std::optional<std::string> other = pick_word("trigger", trigger, triggers);
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        edited_value changed;
        if (trigger == "on") {
            const auto result = pick_word("on", transition["on"].string(), {"success", "failure"});
            changed = result ? edited_value(*result) : std::nullopt;
        } else {
            changed = edit_text(
                trigger.c_str(),
                {.kind = trigger == "when" ? ai::parameter_kind::expression : ai::parameter_kind::text,
                 .type = ai::value_type::boolean},
                transition[trigger], trigger == "when" ? "boolean" : "its name");
        }
        if (changed) {
            transition.set(trigger, changed->is_null() ? json::value("") : *changed);
        } else if (other && *other != trigger) {
            transition = json::object{{"to", transition["to"]}, {*other, *other == "on" ? "success" : ""}};
        }
    }

    edited_value edit_transitions(const json::value& written) {
        json::array all = written.items();
        const std::vector<std::string> states = sibling_names();
        if (button("Add a transition")) {
            const auto other = std::find_if(states.begin(), states.end(), [&](const std::string& name) {
                return name != node_["name"].string();
            });
            all.emplace_back(json::object{{"to", other == states.end() ? "" : *other}, {"when", ""}});
        }
        for (std::size_t index = 0; index < written.items().size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            begin_field("  to", "The state that it goes to. Transitions are tested from the top.");
            ImGui::SetNextItemWidth(-2 * icon_room());
            if (const std::optional<std::string> state = pick_word("to", all[index]["to"].string(), states)) {
                all[index].set("to", *state);
            }
            ImGui::SameLine();
            const bool rises = guarded_icon(icon::up, index > 0, "Test it earlier");
            ImGui::SameLine();
            const bool goes = icon_button(icon::cross, "Remove the transition");
            edit_trigger(all[index]);
            ImGui::PopID();
            if (rises) {
                std::swap(all[index], all[index - 1]);
            } else if (goes) {
                all[index] = {};
            }
        }
        std::erase(all, json::value());
        if (all == written.items()) {
            return std::nullopt;
        }
        return all.empty() ? json::value() : json::value(all);
    }

public:
    /// The parameters that follow are the parent's.
    bool is_in_slot = false;

private:
    editor_state& edited_;
    std::vector<std::string>& offered_;
    json::value file_;
    json::value node_;
    std::vector<std::pair<std::string, json::diagnostic>> problems_;
    bool takes_keyboard_ = false;
    bool asks_next_ = false;
};

} // namespace

std::optional<std::string> pick_word(const char* id, std::string_view current,
                                     const std::vector<std::string>& words) {
    std::optional<std::string> picked;
    if (begin_choice(id, current)) {
        for (std::size_t index = 0; index < words.size(); ++index) {
            ImGui::PushID(static_cast<int>(index));
            picked = list_row(words[index], json::same_name(words[index], current)) ? words[index] : picked;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return picked;
}

void node_form::draw(editor_state& edited) {
    const ai::basic_catalogue& known = edited.catalogue();
    const json::value before = edited.chosen_node();
    const ai::node_type* const type = ai::type_of_node(before, known);
    // What is being typed stays with its node.
    ImGui::PushID(edited.file().string().c_str());
    for (const std::uint32_t step : edited.chosen()) {
        ImGui::PushID(static_cast<int>(step));
    }
    parameter_fields fields(edited, offered_);

    const ai::node_type* other_type = nullptr;
    begin_field("type", "");
    ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, FLT_MAX});
    if (begin_choice("type", before["type"].string())) {
        other_type = types_.draw_menu(known, ai::children_of(before).size());
        ImGui::EndCombo();
    }
    fields.draw_problems("type");
    std::string name = before["name"].string();
    begin_field("name", "What labels, the timeline, transitions and tests call it.");
    const bool is_renamed = text_field("name", name);
    if (type != nullptr) {
        for (const ai::parameter_info& parameter : type->parameters) {
            fields.draw(parameter);
        }
    }
    fields.is_in_slot = true;
    for (const ai::parameter_info& parameter : ai::slot_of(edited.root(), edited.chosen(), known)) {
        fields.draw(parameter);
    }
    fields.draw({.name = "note",
                 .description = "For whoever reads the tree.",
                 .kind = ai::parameter_kind::text,
                 .required = false});
    fields.draw_problems();
    const bool opens = type != nullptr && type->kind == ai::node_kind::subtree && button("Open the subtree");
    if (type != nullptr) {
        ImGui::Dummy({0, px(2)});
        wrapped_text(plain_sentence(type->description), theme::faint, face::caption);
    }
    for (std::size_t depth = 0; depth <= edited.chosen().size(); ++depth) {
        ImGui::PopID();
    }

    edited.asks_for_fields = fields.asks_next();
    if (other_type != nullptr) {
        edited.apply(
            ai::replace_node(edited.root(), edited.chosen(), ai::with_type(before, type, *other_type)));
        edited.asks_for_fields = true;
    } else if (is_renamed) {
        if (const auto renamed = ai::rename_node(edited.root(), known, edited.chosen(), name)) {
            edited.apply(renamed);
        } else {
            edited.say("Another state is named " + name + ".", theme::warning);
        }
    } else if (fields.node() != before) {
        edited.apply(ai::replace_node(edited.root(), edited.chosen(), fields.node()));
    } else if (opens) {
        open_subtree(edited);
    }
}

} // namespace vigil::ui
