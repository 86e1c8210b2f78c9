#include <vigil/ui/detail/node_form.hpp>

#include <vigil/ui/detail/sentence.hpp>

#include <algorithm>

namespace vigil::ui {
namespace {

const std::vector<std::string> scope_words{"agent", "group", "world"};

ai::scope scope_named(const std::string& word) {
    return static_cast<ai::scope>(std::find(scope_words.begin(), scope_words.end(), word) -
                                  scope_words.begin());
}

std::vector<std::string> key_type_names(const ai::basic_catalogue& known) {
    std::vector<std::string> names{"boolean", "number", "string", "point", "entity"};
    for (const auto& type : known.host_types()) {
        names.push_back(type->name);
    }
    for (std::size_t index = 0, plain = names.size(); index < plain; ++index) {
        names.push_back("list of " + names[index]);
    }
    return names;
}

/// Types that can be unset start so.
json::value first_value_of(const std::string& type) {
    return type == "boolean"  ? json::value(false)
           : type == "number" ? json::value(0)
           : type == "string" ? json::value("")
                              : json::value();
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && name.front() > '9' &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") ==
               name.npos;
}

/// Says why, if it cannot have that name. A fact's name would turn the fact's uses into the key's.
bool is_free(editor_state& edited, const ai::key_entry& wanted) {
    const std::string name = wanted.full_name();
    const std::vector<ai::key_entry> keys = ai::keys_in(edited.root());
    const std::vector<ai::fact_info>& facts = edited.catalogue().facts();
    if (!is_plain_name(wanted.name)) {
        edited.say("A key's name has letters, digits and _, and starts with a letter.", theme::warning);
    } else if (std::any_of(keys.begin(), keys.end(),
                           [&](const auto& key) { return key.full_name() == name; })) {
        edited.say("There is a key " + name + " already.", theme::warning);
    } else if (std::any_of(facts.begin(), facts.end(), [&](const auto& fact) { return fact.name == name; })) {
        edited.say(name + " is a fact of the game's. Choose another name.", theme::warning);
    } else {
        return true;
    }
    return false;
}

/// The widths of a row's name, two lists and last field.
struct key_columns {
    float gap = px(3);
    float room = ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - gap;

    void next(float share, bool is_first = false) const {
        if (!is_first) {
            ImGui::SameLine(0, gap);
        }
        ImGui::SetNextItemWidth(std::max(std::floor(room * share) - gap, 1.0F));
    }
};

void draw_key_row(editor_state& edited, const ai::key_entry& key, bool is_used) {
    const key_columns columns;
    ai::key_entry changed = key;
    columns.next(0.68F, true);
    text_field(("key " + key.full_name()).c_str(), changed.name);
    columns.next(0.32F);
    if (const auto word =
            pick_word(("scope of " + key.full_name()).c_str(), to_string(key.scope), scope_words)) {
        changed.scope = scope_named(*word);
    }
    ImGui::SameLine(0, columns.gap);
    const bool is_removed = icon_button(icon::cross, "Remove " + key.full_name());

    columns.next(0.42F, true);
    if (const auto type =
            pick_word(("type of " + key.full_name()).c_str(), key.type, key_type_names(edited.catalogue()));
        type && *type != key.type) {
        changed.type = *type;
        changed.initial = first_value_of(*type);
    }
    columns.next(0.58F);
    const std::optional<ai::data_type> type = edited.catalogue().type_named(key.type);
    if (std::string typed = ai::field_text(key.initial);
        text_field(("value of " + key.full_name()).c_str(), typed,
                   key.type.starts_with("list") ? "empty" : "unset")) {
        changed.initial = ai::typed_value(type ? ai::value_type(*type) : ai::value_type::number, typed);
    }
    std::string remark = is_used ? "" : "Nothing in this file uses it. ";
    if (const std::optional<std::string> now = edited.value_now(key.full_name())) {
        remark += "now: " + *now;
    }
    for (const std::string& line : {key.note, remark}) {
        if (!line.empty()) {
            wrapped_text(line, theme::faint, face::caption);
        }
    }
    ImGui::Dummy({0, px(3)});

    if (is_removed) {
        edited.change_file(ai::without_key(edited.root(), key));
    } else if (changed.full_name() != key.full_name()) {
        if (is_free(edited, changed)) {
            edited.apply(edited.documents.with_key_renamed(edited.file(), key, changed),
                         {edited.file(), edited.chosen()});
        }
    } else if (changed.type != key.type || changed.initial != key.initial) {
        edited.change_file(ai::with_key(edited.root(), changed));
    }
}

void set_semaphores(editor_state& edited, const json::object& semaphores) {
    json::value file = edited.root();
    ai::set_node_field(file, "semaphores", semaphores.empty() ? json::value() : json::value(semaphores));
    edited.change_file(file);
}

bool is_free_for_semaphore(editor_state& edited, const std::string& name) {
    const json::object& all = edited.root()["semaphores"].members();
    if (name.empty() ||
        std::any_of(all.begin(), all.end(), [&](const json::member& each) { return each.key == name; })) {
        edited.say("Each semaphore needs a name of its own.", theme::warning);
        return false;
    }
    return true;
}

void draw_semaphore_row(editor_state& edited, json::object all, std::size_t index) {
    const key_columns columns;
    const json::member before = all[index];
    std::string name = before.key;
    columns.next(0.48F, true);
    const bool is_renamed = text_field(("semaphore " + before.key).c_str(), name);
    columns.next(0.2F);
    if (std::string typed = ai::field_text(before.value["permits"]);
        text_field(("permits of " + before.key).c_str(), typed, "1")) {
        ai::set_node_field(all[index].value, "permits",
                           ai::field_value(ai::parameter_kind::expression, typed));
    }
    tooltip("How many may hold it at once.");
    columns.next(0.32F);
    const std::string& scope = before.value["scope"].string();
    if (const auto word = pick_word(("scope of " + before.key).c_str(),
                                    scope.empty() ? scope_words.front() : scope, scope_words)) {
        all[index].value.set("scope", *word);
    }
    ImGui::SameLine(0, columns.gap);
    if (icon_button(icon::cross, "Remove " + before.key)) {
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
        set_semaphores(edited, all);
    } else if (is_renamed && is_free_for_semaphore(edited, name)) {
        edited.apply(edited.documents.with_semaphore_renamed(edited.file(), before.key, name),
                     {edited.file(), edited.chosen()});
    } else if (all[index] != before) {
        set_semaphores(edited, all);
    }
}

} // namespace

void draw_key_table(editor_state& edited) {
    ImGui::PushID(edited.file().string().c_str());
    heading("KEYS");
    const std::set<std::string> used = ai::names_used(edited.root()["root"], edited.catalogue());
    for (const ai::key_entry& key : ai::keys_in(edited.root())) {
        draw_key_row(edited, key, used.contains(key.full_name()));
    }
    ImGui::SetNextItemWidth(-1);
    if (ai::key_entry added{.type = "number", .initial = 0};
        text_field("new key", added.name, "Add a key: type its name") && is_free(edited, added)) {
        edited.change_file(ai::with_key(edited.root(), added));
    }

    heading("SEMAPHORES");
    for (std::size_t index = 0; index < edited.root()["semaphores"].members().size(); ++index) {
        ImGui::PushID("semaphore");
        draw_semaphore_row(edited, edited.root()["semaphores"].members(), index);
        ImGui::PopID();
    }
    ImGui::SetNextItemWidth(-1);
    if (std::string name; text_field("new semaphore", name, "Add a semaphore: type its name") &&
                          is_free_for_semaphore(edited, name)) {
        json::object all = edited.root()["semaphores"].members();
        all.push_back({name, json::object{{"permits", 1}, {"scope", "group"}}});
        set_semaphores(edited, all);
    }
    ImGui::Dummy({0, px(2)});
    wrapped_text(
        "Renaming a key or a semaphore changes its uses. A group or the world shares one by its name.",
        theme::faint, face::caption);
    ImGui::PopID();
}

} // namespace vigil::ui
