#pragma once

#include "game/match/session.hpp"
#include "game/tools/level_editor/level_copy.hpp"

#include <vigil/json/editable.hpp>

#include <map>
#include <vector>

namespace vigil::tools {

/// The tree files that are being edited in a running match. An edit takes effect at once, and one that would
/// not load is refused, so the files are always what the NPCs run.
class tree_documents {
public:
    using path = std::filesystem::path;

    explicit tree_documents(match::session& session) : session_(session) {}

    /// As the session's newest content has it, or with the edits that a change on disk has overtaken.
    json::editable_document& open(const path& file);

    /// Gives the errors that keep the edit from being made; none when it was.
    std::vector<json::diagnostic> commit(const path& file, const json::value& root);

    bool can_undo() const { return !done_.empty(); }
    bool can_redo() const { return !undone_.empty(); }
    /// These go through the edits of all files, in the order in which they were made.
    void undo();
    void redo();

    bool is_unsaved(const path& file) const;
    /// Empty when all is saved.
    path first_unsaved() const;
    /// Call when the document of that file has been saved.
    void note_saved(const path& file);
    /// Saves a copy of the level with the edits, which then count as saved. Throws `json::file_error`.
    level_copy save_copy();
    /// Goes back to the file on disk.
    void discard(const path& file);

    /// Whether the file changed on disk under unsaved edits, so that the NPCs no longer run them.
    bool is_overtaken(const path& file);
    /// Runs the edits again.
    void reinstate(const path& file);

private:
    struct entry {
        json::editable_document document;
        /// What it held when it was opened or last saved.
        json::value baseline;
        /// What `checked` has for the file.
        json::value running;
        match::shared_content checked;
    };

    entry& entry_for(const path& file);
    void forget(const path& file);

    match::session& session_;
    std::map<path, entry> entries_;
    /// The file of each edit that can be undone, and of each that can be redone. The next is last.
    std::vector<path> done_;
    std::vector<path> undone_;
};

} // namespace vigil::tools
