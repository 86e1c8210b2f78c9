#pragma once

#include <vigil/ui/detail/draft_tree.hpp>
#include <vigil/ui/detail/file_dialogs.hpp>
#include <vigil/ui/detail/node_form.hpp>

namespace vigil::ui {

/// The tree editor: a palette, one file's tree, and forms for its nodes and keys.
class tree_editor {
public:
    /// The host must outlive this.
    explicit tree_editor(ai::tree_host& host) : edited_(host) {}
    tree_editor(const tree_editor&) = delete;
    tree_editor& operator=(const tree_editor&) = delete;
    /// Keeps a copy of edits that nobody was asked about, and says where on standard error.
    ~tree_editor();

    /// A file that is not there is a new tree. Reports one that cannot be read.
    bool open(const std::filesystem::path& file, json::diagnostics& problems);
    /// The file that the node is written in, at that node.
    bool open_node(const ai::node_info& node) { return edited_.go_to({node.origin.file, node.steps}); }
    /// Asks for the name of a new tree, which the host may be able to give to that agent.
    void ask_for_new(ai::entity agent, std::string agent_name);
    const std::filesystem::path& file() const { return edited_.file(); }
    ai::tree_documents& documents() { return edited_.documents; }

    /// Fills the rest of the present window, from the present line. The nodes and expressions that the
    /// `watched` agent runs show their present state.
    void draw(const ai::debug_focus* watched = nullptr);
    /// Call on every frame, outside any window.
    void draw_dialogs();

    void undo();
    void redo();
    /// Every file that has edits, asking where that could lose something.
    void save_all() { saver_.save_all(edited_); }
    bool has_unsaved() const { return !edited_.documents.first_unsaved().empty(); }

    /// Asks in turn about each file that has edits.
    void request_close() { saver_.request_close(edited_); }
    bool is_closing() const { return saver_.is_closing(); }
    /// True once for each request that has been answered with no cancelling.
    bool may_close() { return saver_.may_close(edited_); }
    /// Edits that are not saved are lost.
    void close_all() { edited_.close_all(); }

private:
    void draw_file_menu();
    void draw_bar();
    void draw_overtaken_notice();
    void draw_forms();
    void draw_status(const std::vector<json::diagnostic>& problems);
    void handle_keys();
    std::vector<json::diagnostic> list_problems();

    editor_state edited_;
    node_palette palette_;
    draft_tree tree_;
    node_form form_;
    name_dialog name_dialog_;
    tree_saver saver_;
    bool shows_keys_ = false;
    /// The node whose form was last shown.
    ai::node_address last_chosen_;
    /// The height of the status message's lines after the first, in the last frame.
    float status_overflow_ = 0;
    double refreshed_at_ = 0;
    int drawn_on_frame_ = -2;
    /// A key that ends the typing in a field is not also a command.
    bool was_typing_ = false;
    /// Saving waits a frame, for what was being typed to be stored.
    bool saves_next_ = false;
};

} // namespace vigil::ui
