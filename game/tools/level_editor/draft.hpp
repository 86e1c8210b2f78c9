#pragma once

#include "game/nav/grid.hpp"
#include "game/npc/tree_set.hpp"
#include "game/tools/level_editor/edits.hpp"

#include <vigil/ai/tree_documents.hpp>
#include <vigil/json/editable.hpp>
#include <vigil/json/live_files.hpp>

namespace vigil::tools {

/// A level file being edited: its JSON with undo, the level that it describes, and what is wrong with that.
class level_draft {
public:
    /// An empty path, or one with no file yet, starts a walled room. Throws `json::load_error`.
    explicit level_draft(const std::filesystem::path& file);

    /// Where it will be saved, and what its relative paths start from.
    const std::filesystem::path& file() const { return file_; }
    const json::value& root() const { return document_.root(); }
    const level::definition& level() const { return level_; }
    /// These two are as of the end of the last gesture: a large map takes too long to check in a drag.
    const json::diagnostics& problems() const { return problems_; }
    const nav::grid& grid() const { return *grid_; }
    /// A compiled tree, or null if it has not loaded without errors yet.
    const ai::tree* tree_at(const std::filesystem::path& file) const;
    /// The level's own types, as it writes them, and then the shipped ones.
    const std::vector<std::string>& npc_types() const { return npc_types_; }
    const std::vector<std::string>& thing_types() const { return thing_types_; }
    bool is_checked() const { return is_checked_; }
    /// Changes whenever the problems and the grid do.
    std::uint64_t checks_made() const { return checks_made_; }

    /// A new level counts once something is done to it.
    bool modified() const;
    /// For saving, with `file()` as the target. Edits go through the draft.
    json::editable_document& document() { return document_; }
    const json::editable_document& document() const { return document_; }

    level_edit edit() const { return {root(), level_, trees_.get()}; }
    /// Commits with the same `gesture` are one step of undo, until `end_gesture`.
    void commit(const level_edit& change, std::string_view gesture = {});
    void end_gesture();
    void undo();
    void redo();

    /// Makes `file` the place to save, and rewrites relative paths to suit it, in what undo leads to as well.
    void relocate(const std::filesystem::path& file);
    /// Takes the level from the tree editor, if that has it open, and reads unsaved trees as they run.
    void take_over_from(ai::tree_documents& trees);
    /// Takes up what other programs have done to its types and trees and, unless it is modified, to itself.
    void refresh();
    /// Does so if a file that it names has changed or appeared. It is cheap enough for a few calls a second.
    void poll();
    /// Goes back to the file as it is on disk, or to a new level if it is gone.
    void discard();
    /// Saves a copy in the user's levels folder, under a name that is not in use, and returns its path.
    std::filesystem::path rescue();

private:
    void read();
    void check();

    json::editable_document document_;
    std::filesystem::path file_;
    json::live_files named_files_;
    level::definition level_;
    json::diagnostics reading_problems_;
    json::diagnostics problems_;
    std::optional<nav::grid> grid_;
    std::shared_ptr<const npc::tree_set> trees_;
    std::vector<std::string> npc_types_;
    std::vector<std::string> thing_types_;
    std::uint64_t checks_made_ = 0;
    bool is_checked_ = false;
};

} // namespace vigil::tools
