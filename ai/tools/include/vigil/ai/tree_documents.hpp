#pragma once

#include <vigil/ai/tree.hpp>
#include <vigil/ai/tree_host.hpp>
#include <vigil/ai/tree_names.hpp>
#include <vigil/json/editable.hpp>

#include <map>

namespace vigil::ai {

/// The tree files that are being edited, with one history of undo for them all. Any edit is kept, and the
/// host's agents run the files whenever they all load.
class tree_documents final : private json::file_source {
public:
    using path = std::filesystem::path;
    /// The new roots of some files.
    using changes = std::map<path, json::value>;

    /// A node of a file.
    struct cursor {
        path file;
        node_address node;
    };

    /// The host must outlive this.
    explicit tree_documents(tree_host& host) : host_(host) {}

    tree_host& host() const { return host_; }
    const basic_catalogue& catalogue(const path& file) const;

    /// Reports a file that cannot be read or is no tree. Paths given here and below must be normal.
    bool open(const path& file, json::diagnostics& problems);
    /// Starts a blank tree, which counts as unsaved only once something is done to it.
    void start(const path& file);
    bool is_open(const path& file) const { return entries_.contains(file); }
    /// Of an open file.
    json::editable_document& document(const path& file) { return entries_.at(file).document; }
    const json::value& root(const path& file) const { return entries_.at(file).document.root(); }
    /// Those that are open, and those that agents run.
    std::vector<path> trees() const;
    /// The tree files in a folder, on disk or only here.
    std::vector<path> trees_in(const path& folder);
    bool exists(const path& file) override;

    /// The file that a `subtree` in `naming` means.
    std::optional<path> find_subtree(const path& naming, std::string_view written);
    /// What a `subtree` in `naming` should write to mean `file`.
    std::string reference_to(const path& naming, const path& file);

    /// One step of undo, from where the user was to where they are now. A file may be new.
    void commit(const changes& changed, const cursor& before, const cursor& after);
    bool can_undo() const { return !done_.empty(); }
    bool can_redo() const { return !undone_.empty(); }
    /// These give where the user was then.
    std::optional<cursor> undo();
    std::optional<cursor> redo();

    /// These also change the other trees that share the name, or pass the key in.
    changes with_key_renamed(const path& file, const key_entry& from, const key_entry& to);
    changes with_semaphore_renamed(const path& file, std::string_view from, std::string_view to);
    /// A tree's subtrees are still found when it is moved to another folder.
    json::value relocated(const json::value& root, const path& from, const path& to);

    /// What `vigil check` says of an open file as it now is, with its subtrees.
    const json::diagnostics& problems(const path& file);
    /// Why the agents do not run the latest edits. Empty if they do.
    const json::diagnostics& refusal() const { return refusal_; }

    bool is_unsaved(const path& file) const;
    /// Empty when all is saved. Trees come before the files that name them.
    path first_unsaved() const;
    /// Call when the document of that file has been saved.
    void note_saved(const path& file);
    /// The edits and their history go to `target`, and `file` is as it was. Throws `json::file_error`.
    void save_as(const path& file, const path& target);
    /// Has the host keep the edits elsewhere, which counts as saving, and says where. Throws
    /// `json::file_error`.
    std::string save_copy();
    /// Goes back to the file as it was last saved.
    void discard(const path& file);
    /// Closes a file, saved or not, for another editor to go on with. Nothing if it is not open.
    std::optional<json::editable_document> release(const path& file);
    /// Edits that are not saved are lost.
    void close_all();

    /// Takes up what other programs have done to the files that have no edits here.
    void refresh();
    /// Whether it had changed on disk under unsaved edits, at the last `refresh`.
    bool is_overtaken(const path& file) const { return entries_.at(file).is_overtaken; }
    /// Why what another program has written could not be taken up. Empty if there is no such thing.
    const json::diagnostics& damage(const path& file) const { return entries_.at(file).damage; }
    /// Keeps those edits, and runs them again.
    void reinstate(const path& file);

private:
    struct entry {
        json::editable_document document;
        /// What it held when it was opened or last saved; null for a new file.
        json::value baseline;
        /// What the host was last given.
        json::value running;
        /// As last read or written here.
        std::optional<std::string> on_disk;
        bool is_overtaken = false;
        /// Its edits were saved elsewhere.
        bool is_copied = false;
        /// For a new file, the one that was in view, whose catalogue it has.
        path made_from;
        std::optional<json::diagnostics> problems;
        json::diagnostics damage;
    };

    struct step {
        /// Null for a file that the step made.
        changes before;
        changes after;
        cursor from;
        cursor to;
    };

    std::string read(const path& file) override;
    std::vector<path> list(const path& folder) override;
    bool may_read(const path& file) const;
    std::optional<std::string> text_on_disk(const path& file) const;
    std::optional<entry> load(const path& file, json::diagnostics& problems) const;
    void set_roots(const changes& roots, const path& made_from);
    void forget_history(const path& file);
    void run();
    /// The file and all below it, opened.
    std::set<path> open_subtrees(const path& file);
    changes changed_everywhere(const std::function<json::value(const path&, const json::value&)>& change);

    tree_host& host_;
    std::map<path, entry> entries_;
    /// The next to undo, or to redo, is last.
    std::vector<step> done_;
    std::vector<step> undone_;
    json::diagnostics refusal_;
};

/// `stem` in `folder`, with a number after it if that is taken there or in `documents`.
std::filesystem::path unused_tree_path(tree_documents& documents, const std::filesystem::path& folder,
                                       std::string_view stem);

} // namespace vigil::ai
