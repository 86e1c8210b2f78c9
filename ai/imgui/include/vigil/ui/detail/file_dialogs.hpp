#pragma once

#include <vigil/ui/detail/editor_state.hpp>
#include <vigil/ui/save_prompt.hpp>

namespace vigil::ui {

/// Asks for a file's name, and then starts, opens, saves or extracts to it.
class name_dialog {
public:
    enum class purpose { start, open, save_as, extract };

    /// A tree that is started can be given to `agent`, if that is set.
    void ask(editor_state& edited, purpose wanted, ai::entity agent = {}, std::string agent_name = {});
    void draw(editor_state& edited);

private:
    std::filesystem::path typed_file() const;
    /// False, with `obstacle_` set, if it could not be done.
    bool carry_out(editor_state& edited);
    void start_tree(editor_state& edited, const std::filesystem::path& file) const;

    std::optional<purpose> purpose_;
    std::filesystem::path folder_;
    std::vector<std::filesystem::path> neighbours_;
    std::string typed_;
    std::string obstacle_;
    /// The file that the user has been told is there already.
    std::filesystem::path warned_of_;
    ai::entity agent_;
    std::string agent_name_;
    bool gives_to_agent_ = false;
    bool goes_to_copy_ = false;
};

/// Saves the edited files one after another, asking where that could lose something.
class tree_saver {
public:
    void save_all(editor_state& edited);
    /// Asks in turn about each file that has edits.
    void request_close(editor_state& edited);
    bool is_closing() const { return task_ == task::closing; }
    /// True once for each request that has been answered with no cancelling.
    bool may_close(const editor_state& edited);
    void draw(editor_state& edited);

private:
    enum class task { none, saving, closing };

    void go_on(editor_state& edited);
    void conclude(editor_state& edited, save_prompt::outcome answer);

    save_prompt prompt_{true};
    /// The file that the prompt is about.
    std::filesystem::path asked_;
    task task_ = task::none;
};

} // namespace vigil::ui
