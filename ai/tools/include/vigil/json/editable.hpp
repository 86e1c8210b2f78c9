#pragma once

#include <vigil/json/parse.hpp>

#include <cstdint>
#include <functional>

namespace vigil::json {

/// What the user has agreed to.
struct save_consent {
    bool drop_comments = false;
    bool overwrite = false;
};

enum class save_result {
    saved,
    /// Nothing was written. Ask, and save again with `overwrite`.
    changed_on_disk,
    /// Nothing was written, as comments would go with what was deleted. Ask, and save again with
    /// `drop_comments`.
    would_drop_comments,
};

/// A file being edited, with undo, redo and careful saving. To edit, copy `root()`, change the copy and
/// `commit` it; versions share all that they have in common.
class editable_document {
public:
    /// From disk. Gives nothing if the file cannot be read or parsed.
    static std::optional<editable_document> open(const std::filesystem::path& file, diagnostics& problems);
    /// One that is not on disk yet.
    editable_document(std::filesystem::path file, value root);

    const std::filesystem::path& file() const { return file_; }
    const value& root() const { return versions_[current_]; }
    /// What saving would write: the bytes that were read, with only the edited parts changed.
    std::string text() const;
    /// Whether there is unsaved work.
    bool modified() const;
    /// Whether the file is no longer what was last read or written here.
    bool changed_on_disk() const;
    /// Changes whenever `root()` does.
    std::uint64_t revision() const { return revision_; }

    /// One step of undo, unless nothing differs. Commits in a row with the same non-empty `gesture`, such as
    /// those of one drag, are one step until `end_gesture`.
    void commit(value changed, std::string_view gesture = {});
    void end_gesture() { gesture_.clear(); }
    bool can_undo() const { return current_ > 0; }
    bool can_redo() const { return current_ + 1 < versions_.size(); }
    void undo();
    void redo();
    /// Takes over from another editor of the file: its edits, as one step, and what it last saw on disk.
    void continue_from(const editable_document& other);
    /// Changes every version alike, and adds no step: as for the paths in a file that has moved.
    void rewrite_history(const std::function<value(value)>& change);

    /// Atomic. Throws `file_error`.
    save_result save(save_consent consent = {});
    /// Makes `file` this document's file, once saved. One that is already there needs `overwrite`.
    save_result save_as(const std::filesystem::path& file, save_consent consent = {});

private:
    struct stored {
        std::string text;
        value root;
    };

    void move_to(std::size_t version);

    std::filesystem::path file_;
    std::optional<stored> on_disk_;
    std::vector<value> versions_;
    std::size_t current_ = 0;
    std::string gesture_;
    std::uint64_t revision_ = 0;
};

} // namespace vigil::json
