#include "game/tools/editing/tree_editor.hpp"

#include "game/npc/tree_set.hpp"
#include "game/tools/editing/node_fields.hpp"
#include "game/tools/editing/node_form.hpp"
#include "game/tools/gui/sentence.hpp"
#include "game/tools/gui/widgets.hpp"

#include <algorithm>
#include <iostream>

namespace vigil::tools {
namespace {

using std::filesystem::path;

/// The fields that a node's parent reads from it.
const std::vector<ai::parameter_info>& slot_of(const json::value& root, node_address address) {
    static const std::vector<ai::parameter_info> none;
    if (address.empty()) {
        return none;
    }
    address.pop_back();
    return npc::known_nodes().find((*node_at(root, address))["type"].string())->child_parameters;
}

json::name_list names_of(const std::vector<ai::parameter_info>& parameters) {
    json::name_list names;
    for (const ai::parameter_info& parameter : parameters) {
        names.push_back(parameter.name);
    }
    return names;
}

/// Gives the edit's node, and any children that are new to it, the fields that their parents require.
std::optional<tree_edit> completed(std::optional<tree_edit> edit) {
    if (!edit) {
        return edit;
    }
    json::value node = *node_at(edit->file, edit->focus);
    const ai::node_type* type = npc::known_nodes().find(node["type"].string());
    node = with_type(node, type, *type);
    add_placeholders(node, slot_of(edit->file, edit->focus));
    return replace_node(edit->file, edit->focus, node);
}

std::string whereabouts(const level_copy& copy) {
    const std::string trees = "The edited trees are in " + copy.trees.string();
    return copy.level.empty()
               ? trees
               : trees + "\nThe level " + copy.level.stem().string() + " runs them, and is in the menu.";
}

bool guarded_button(std::string_view label, bool enabled, std::string_view tip) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = button(label);
    ImGui::EndDisabled();
    tooltip(tip);
    return pressed;
}

} // namespace

tree_editor::~tree_editor() {
    try {
        if (has_unsaved()) {
            const level_copy copy = documents_.save_copy();
            std::cerr << whereabouts(copy) << '\n';
        }
    } catch (const std::exception& failure) {
        std::cerr << "The trees' unsaved edits could not be kept: " << failure.what() << '\n';
    }
}

void tree_editor::choose_in_new_tree(const path& file, const node_address& address, ai::node_id near) {
    const ai::tree& tree = inspected_.selected_tree().tree();
    std::optional<ai::node_id> best;
    const auto gap = [&](ai::node_id node) { return std::max(node, near) - std::min(node, near); };
    for (ai::node_id node = 0; node < tree.nodes().size(); ++node) {
        const ai::node_info& info = tree[node];
        if (info.origin.file == file.string() &&
            std::equal(info.steps.begin(), info.steps.end(), address.begin(), address.end()) &&
            (!best || gap(node) < gap(*best))) {
            best = node;
        }
    }
    inspected_.choose(best);
}

void tree_editor::attempt(const path& file, const std::optional<tree_edit>& edit) {
    const ai::node_id chosen = *inspected_.chosen();
    std::string errors;
    for (const json::diagnostic& error : documents_.commit(file, edit->file)) {
        errors += (errors.empty() ? "" : "\n") + error.cause + (error.fix.empty() ? "" : "; " + error.fix);
    }
    if (errors.empty()) {
        inspected_.expect_reload();
        choose_in_new_tree(file, edit->focus, chosen);
        draft_.reset();
    } else {
        draft_ = draft{*edit, plain_sentence(errors), inspected_.selected_tree().tree(), chosen};
    }
}

std::optional<json::value> tree_editor::new_node_menu(std::string_view label, bool enabled,
                                                      std::size_t children) {
    const std::string id(label);
    if (guarded_button(label, enabled, {})) {
        ImGui::OpenPopup(id.c_str());
    }
    std::optional<json::value> made;
    if (ImGui::BeginPopup(id.c_str())) {
        if (children == 0 && copied_.is_object() && list_row("Paste", false, copied_["type"].string())) {
            made = copied_;
        }
        if (const ai::node_type* type = pick_node_type(search_, children)) {
            made = with_type(json::object{}, nullptr, *type);
        }
        ImGui::EndPopup();
    }
    return made;
}

void tree_editor::draw_structure_buttons(const path& file, const json::value& root,
                                         const node_address& address) {
    const json::value& node = *node_at(root, address);
    const json::name_list slot = names_of(slot_of(root, address));
    std::optional<node_address> listed = nearest_listed(root, address);
    std::optional<tree_edit> edit;

    if (const auto added = new_node_menu("Add after", listed.has_value(), 0)) {
        ++listed->back();
        edit = completed(insert_node(root, *listed, *added));
    }
    ImGui::SameLine();
    if (const auto added = new_node_menu("Add inside", node["children"].is_array(), 0)) {
        node_address last = address;
        last.push_back(count_children(node));
        edit = completed(insert_node(root, last, *added));
    }
    ImGui::SameLine();
    if (const auto wrapper = new_node_menu("Wrap", true, 1)) {
        edit = completed(wrap_node(root, address, *wrapper, slot));
    }
    ImGui::SameLine();
    if (guarded_button("Unwrap", count_children(node) == 1, "Put its only child in its place.")) {
        edit = unwrap_node(root, address, slot);
    }
    ImGui::SameLine();
    if (guarded_button("Copy", true, "Copy the branch, to paste from an Add menu.")) {
        copied_ = node;
        for (const std::string_view field : slot) {
            copied_.erase(field);
        }
    }
    for (const auto& [shape, direction, tip] :
         {std::tuple{icon::up, -1, "Move earlier"}, {icon::down, 1, "Move later"}}) {
        const std::optional<tree_edit> moved = reorder_node(root, address, direction);
        edit = guarded_icon(shape, moved.has_value(), tip) ? moved : edit;
        ImGui::SameLine();
    }
    if (guarded_button("Delete", listed.has_value(), "Remove the branch, and the decorators over it.")) {
        edit = remove_node(root, address);
    }
    if (edit) {
        attempt(file, edit);
    }
}

void tree_editor::draw_file_row(const path& file) {
    const float buttons =
        2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x) + button_width("Save");
    const bool unsaved = documents_.is_unsaved(file);
    row_text(fit_text(file.filename().string() + (unsaved ? " *" : ""),
                      ImGui::GetContentRegionAvail().x - buttons - px(8), face::small),
             unsaved ? palette::warning : theme::muted, face::small);
    tooltip(file.string());
    align_right(buttons);
    if (guarded_icon(icon::undo, documents_.can_undo(), "Undo (Ctrl+Z)")) {
        undo();
    }
    ImGui::SameLine();
    if (guarded_icon(icon::redo, documents_.can_redo(), "Redo (Ctrl+Y)")) {
        redo();
    }
    ImGui::SameLine();
    if (guarded_button("Save", has_unsaved(), "Write every edited tree to its file (Ctrl+S)")) {
        save_all();
    }
}

bool tree_editor::draw_obstacle(const path& file) {
    if (inspected_.played().loaded() != inspected_.session().latest()) {
        wrapped_text("At this tick the trees are older than their files. Use the latest to edit them.",
                     theme::muted);
        return true;
    }
    if (!documents_.is_overtaken(file)) {
        return false;
    }
    wrapped_text("The NPCs now run " + file.filename().string() +
                     " as it is on disk. Your edits to it are not saved.",
                 palette::warning);
    if (button("Run my edits")) {
        documents_.reinstate(file);
    }
    ImGui::SameLine();
    if (button("Discard my edits")) {
        documents_.discard(file);
    }
    return true;
}

void tree_editor::draw_form(const path& file, const json::value& root, const node_address& address) {
    json::value node = *node_at(root, address);
    json::value declared = root;
    ImGui::BeginChild("form");
    ImGui::PushID(static_cast<int>(*inspected_.chosen()));
    const bool node_changed = edit_node_fields(node, slot_of(root, address), search_);
    heading("THE FILE DECLARES");
    const bool file_changed = edit_declarations(declared);
    ImGui::PopID();
    ImGui::EndChild();
    if (node_changed || file_changed) {
        attempt(file, replace_node(declared, address, node));
    }
}

void tree_editor::draw() {
    const std::optional<ai::node_id> chosen = inspected_.chosen();
    if (!chosen) {
        draft_.reset();
        draw_file_row(has_unsaved() ? documents_.first_unsaved()
                                    : path(inspected_.selected_tree().tree().file()));
        wrapped_text(
            "Click a node to change it. Edits take effect at once, for every NPC that runs that file.",
            theme::muted);
        return;
    }
    const ai::tree tree = inspected_.selected_tree().tree();
    const path file = tree[*chosen].origin.file;
    if (draft_ && (draft_->tree != tree || draft_->node != *chosen)) {
        draft_.reset();
    }
    if (draw_obstacle(file)) {
        return;
    }
    const tree_edit shown = draft_ ? draft_->edit
                                   : tree_edit{documents_.open(file).root(),
                                               {tree[*chosen].steps.begin(), tree[*chosen].steps.end()}};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {px(4), px(4)});
    if (draft_) {
        wrapped_text("Not applied yet: " + draft_->errors, palette::warning, face::small);
        if (button("Cancel this edit")) {
            draft_.reset();
        }
    } else {
        draw_structure_buttons(file, shown.file, shown.focus);
        ImGui::SameLine(0, px(12));
        draw_file_row(file);
    }
    // A button above may have changed the tree, which this frame's copy of the file no longer is.
    if (inspected_.has_selection() && inspected_.chosen() && inspected_.selected_tree().tree() == tree) {
        draw_form(file, shown.file, shown.focus);
    }
    ImGui::PopStyleVar();
}

void tree_editor::undo() {
    if (!std::exchange(draft_, std::nullopt)) {
        documents_.undo();
        inspected_.expect_reload();
    }
}

void tree_editor::redo() {
    documents_.redo();
    inspected_.expect_reload();
}

void tree_editor::save_all() {
    errand_ = is_closing() ? errand_ : errand::saving;
    continue_errand();
}

void tree_editor::request_close() {
    errand_ = errand::closing;
    continue_errand();
}

bool tree_editor::may_close() {
    const bool granted = is_closing() && !has_unsaved();
    errand_ = granted ? errand::none : errand_;
    return granted;
}

void tree_editor::continue_errand() {
    while (errand_ != errand::none && !prompt_.is_open() && has_unsaved()) {
        asked_ = documents_.first_unsaved();
        if (is_closing()) {
            prompt_.ask_about_unsaved(documents_.open(asked_));
        } else {
            conclude(prompt_.save(documents_.open(asked_)));
        }
    }
    errand_ = errand_ == errand::saving && !has_unsaved() ? errand::none : errand_;
}

void tree_editor::keep_copy() {
    try {
        inspected_.news().announce(whereabouts(documents_.save_copy()));
    } catch (const std::exception& failure) {
        inspected_.news().announce(std::string("Not copied: ") + failure.what(), palette::warning);
        errand_ = errand::none;
    }
}

void tree_editor::conclude(save_prompt::outcome answer) {
    if (answer == save_prompt::outcome::saved) {
        documents_.note_saved(asked_);
        inspected_.expect_reload();
        inspected_.news().announce("Saved " + asked_.filename().string());
    } else if (answer == save_prompt::outcome::copied) {
        keep_copy();
    } else if (answer == save_prompt::outcome::discarded) {
        documents_.discard(asked_);
    } else if (answer == save_prompt::outcome::cancelled) {
        errand_ = errand::none;
    }
}

void tree_editor::draw_dialogs() {
    if (prompt_.is_open()) {
        conclude(prompt_.draw(documents_.open(asked_)));
        continue_errand();
    }
}

} // namespace vigil::tools
