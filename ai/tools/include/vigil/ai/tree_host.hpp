#pragma once

#include <vigil/ai/tree.hpp>
#include <vigil/json/parse.hpp>

namespace vigil::ai {

/// Null unless the tree is made from that file, whose path must be normal.
const tree_source* source_in(const tree& behaviour, const std::filesystem::path& file);

/// What `naming` should write for a loader to ask for `file`. Both paths must be normal.
std::string way_to(const std::filesystem::path& naming, const std::filesystem::path& file);

/// The game whose trees are being edited. With nothing overridden but `catalogue`, they are plain files that
/// nobody runs.
class tree_host {
public:
    using path = std::filesystem::path;

    virtual ~tree_host() = default;

    /// The one that a tree file is for.
    virtual const basic_catalogue& catalogue(const path& file) const = 0;

    /// A file as agents run it; null if they do not.
    virtual json::value running_root(const path& /*file*/) const { return {}; }
    /// The files of the trees that agents run, subtrees too.
    virtual std::vector<path> running_trees() const { return {}; }
    /// Has agents run these texts in place of their files. If it gives an error, it has changed nothing.
    virtual json::diagnostics run(const json::file_texts& /*edited*/) { return {}; }

    /// Another file, such as a level, changed so that this agent runs `tree`. Nothing if that cannot be done.
    virtual std::optional<json::document> give_tree(entity /*self*/, const path& /*tree*/) const {
        return std::nullopt;
    }
    /// Where a file is looked for or made when the user gives only its name.
    virtual path home_folder() const { return std::filesystem::current_path(); }

    /// False where somebody else chose the paths, as in a recording. They are then neither read nor written.
    virtual bool trusts_paths() const { return true; }
    /// For edits that cannot go to their own files. Says where they went, or throws `json::file_error`.
    virtual std::string save_copy(const json::file_texts& edited);
};

} // namespace vigil::ai
