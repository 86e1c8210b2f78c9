#pragma once

#include <vigil/ai/debug_focus.hpp>
#include <vigil/ai/node_fields.hpp>
#include <vigil/ai/tree_documents.hpp>
#include <vigil/ui/widgets.hpp>

namespace vigil::ui {

/// What the parts of the tree editor share: the files, the one in view, and its chosen node.
class editor_state {
public:
    using path = std::filesystem::path;

    explicit editor_state(ai::tree_host& host) : documents(host) {}

    const path& file() const { return at_.file; }
    bool has_file() const { return documents.is_open(at_.file); }
    /// These need a file.
    const ai::basic_catalogue& catalogue() const { return *catalogue_; }
    const json::value& root() const { return documents.root(at_.file); }
    const ai::node_address& chosen() const { return at_.node; }
    const json::value& chosen_node() const { return *ai::node_at(root(), at_.node); }

    /// Opens the file if it has to, and says so if it cannot. A node that is gone gives way to its parent.
    bool go_to(const ai::tree_documents::cursor& place);
    void choose(const ai::node_address& node) { go_to({file(), node}); }
    /// Into a subtree, remembering the way back.
    void enter(const path& subtree);
    bool can_go_back() const { return !trail_.empty(); }
    void go_back();
    void close_all();

    /// Does nothing with nothing.
    void apply(const std::optional<ai::tree_edit>& edit);
    void apply(const ai::tree_documents::changes& changed, const ai::tree_documents::cursor& after);
    void change_file(const json::value& changed) { apply(ai::tree_edit{changed, chosen()}); }
    /// Adds a node, and has the form ask for what it lacks.
    void add(const ai::node_address& address, ai::placement place, const json::value& node);
    /// Inside the chosen node if it takes children, and else after it.
    void add(const json::value& node);

    /// Call at the start of each frame with the agent that is being watched, if any.
    void begin_frame(const ai::debug_focus* watched);
    /// The node of that agent's tree that is written at this place, while it runs the file as it is here.
    std::optional<ai::node_id> running_node(const ai::node_address& address) const;
    const ai::debug_focus* watched() const { return watched_; }
    /// What an expression in this file gives for that agent.
    std::optional<std::string> value_now(std::string_view expression) const;

    /// The errors and warnings of one node, each with its field.
    std::vector<std::pair<std::string, json::diagnostic>> problems_at(const ai::node_address& address) const;

    /// For the status line, until the next edit.
    void say(std::string words, colour paint = theme::accent);

    ai::tree_documents documents;
    std::string message;
    colour message_paint;
    /// The form is to give the keyboard to the first field that the chosen node lacks.
    bool asks_for_fields = false;

private:
    bool has_running_use() const;

    ai::tree_documents::cursor at_;
    /// A copy, as an edit may make the host let go of its own.
    std::optional<ai::basic_catalogue> catalogue_;
    std::vector<ai::tree_documents::cursor> trail_;
    const ai::debug_focus* watched_ = nullptr;
    /// The root of the use of this file in the watched tree, and whether that is as it is here.
    std::optional<ai::node_id> running_root_;
    std::optional<ai::tree> running_tree_;
    bool is_as_run_ = false;
    std::multimap<ai::node_address, std::pair<std::string, json::diagnostic>> node_problems_;
};

colour colour_of(ai::node_kind kind);
colour colour_of(json::severity severity);
/// Its cause and its fix, without its place.
std::string words_of(const json::diagnostic& problem);

} // namespace vigil::ui
