#pragma once

#include "game/tools/editing/tree_documents.hpp"
#include "game/tools/editing/tree_edits.hpp"
#include "game/tools/gui/save_prompt.hpp"
#include "game/tools/inspection/inspection.hpp"

namespace vigil::tools {

/// The Edit tab: changes the chosen node in the file that it comes from.
class tree_editor {
public:
    explicit tree_editor(inspection& inspected) : inspected_(inspected), documents_(inspected.session()) {}
    tree_editor(const tree_editor&) = delete;
    tree_editor& operator=(const tree_editor&) = delete;
    /// Keeps a copy of edits that nobody was asked about, and says where on standard error.
    ~tree_editor();

    void draw();
    /// Call on every frame, outside any panel.
    void draw_dialogs();

    void undo();
    void redo();
    /// Every file that has edits, asking where that could lose something.
    void save_all();
    bool has_unsaved() const { return !documents_.first_unsaved().empty(); }

    /// Asks in turn about each file that has edits.
    void request_close();
    bool is_closing() const { return errand_ == errand::closing; }
    /// True once for each request that has been answered with no cancelling.
    bool may_close();

private:
    enum class errand { none, saving, closing };

    /// An edit that did not load, which the form goes on from until it does.
    struct draft {
        tree_edit edit;
        std::string errors;
        /// What was chosen when it was made.
        ai::tree tree;
        ai::node_id node;
    };

    void draw_file_row(const std::filesystem::path& file);
    bool draw_obstacle(const std::filesystem::path& file);
    void draw_structure_buttons(const std::filesystem::path& file, const json::value& root,
                                const node_address& address);
    void draw_form(const std::filesystem::path& file, const json::value& root, const node_address& address);
    std::optional<json::value> new_node_menu(std::string_view label, bool enabled, std::size_t children);
    void attempt(const std::filesystem::path& file, const std::optional<tree_edit>& edit);
    void choose_in_new_tree(const std::filesystem::path& file, const node_address& address, ai::node_id near);
    void keep_copy();
    void continue_errand();
    void conclude(save_prompt::outcome answer);

    inspection& inspected_;
    tree_documents documents_;
    std::optional<draft> draft_;
    json::value copied_;
    std::string search_;
    save_prompt prompt_{true};
    /// The file that the prompt is about.
    std::filesystem::path asked_;
    errand errand_ = errand::none;
};

} // namespace vigil::tools
