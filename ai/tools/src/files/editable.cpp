#include <vigil/json/editable.hpp>

#include <vigil/json/rewrite.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

namespace vigil::json {
namespace {

constexpr std::size_t most_versions = 1000;

} // namespace

std::optional<editable_document> editable_document::open(const std::filesystem::path& file,
                                                         diagnostics& problems) {
    memory_files read(disk());
    const std::size_t errors_before = problems.error_count();
    const auto parsed = load(file, read, problems);
    // A key that is given twice would be lost on saving.
    if (!parsed || problems.error_count() != errors_before) {
        return std::nullopt;
    }
    editable_document opened(file, parsed->root);
    opened.on_disk_ = stored{read.read(file), parsed->root};
    return opened;
}

editable_document::editable_document(std::filesystem::path file, value root) : file_(std::move(file)) {
    versions_.push_back(std::move(root));
}

std::string editable_document::text() const {
    if (!on_disk_) {
        return to_tidy(root());
    }
    return modified() ? patched(on_disk_->text, on_disk_->root, root()) : on_disk_->text;
}

bool editable_document::modified() const {
    return !on_disk_ || on_disk_->root != root();
}

bool editable_document::changed_on_disk() const {
    try {
        return disk().exists(file_) && (!on_disk_ || disk().read(file_) != on_disk_->text);
    } catch (const file_error&) {
        return true;
    }
}

void editable_document::commit(value changed, std::string_view gesture) {
    if (changed == root()) {
        return;
    }
    const bool continues = !gesture.empty() && gesture == gesture_;
    versions_.resize(continues ? current_ : current_ + 1);
    versions_.push_back(std::move(changed));
    if (versions_.size() > most_versions) {
        versions_.erase(versions_.begin());
    }
    current_ = versions_.size() - 1;
    gesture_ = gesture;
    ++revision_;
}

void editable_document::undo() {
    if (can_undo()) {
        move_to(current_ - 1);
    }
}

void editable_document::redo() {
    if (can_redo()) {
        move_to(current_ + 1);
    }
}

void editable_document::continue_from(const editable_document& other) {
    commit(other.root());
    if (other.on_disk_) {
        file_ = other.file_;
        on_disk_ = other.on_disk_;
    }
}

void editable_document::rewrite_history(const std::function<value(value)>& change) {
    for (value& version : versions_) {
        version = change(version);
    }
    move_to(current_);
}

void editable_document::move_to(std::size_t version) {
    current_ = version;
    end_gesture();
    ++revision_;
}

save_result editable_document::save(save_consent consent) {
    return save_as(file_, consent);
}

save_result editable_document::save_as(const std::filesystem::path& file, save_consent consent) {
    const bool same_file = normal_path(file) == normal_path(file_);
    const bool in_the_way = same_file ? changed_on_disk() : disk().exists(file);
    if (in_the_way && !consent.overwrite) {
        return save_result::changed_on_disk;
    }
    std::string written = text();
    if (on_disk_ && count_comments(written) < count_comments(on_disk_->text) && !consent.drop_comments) {
        return save_result::would_drop_comments;
    }
    if (modified() || in_the_way || !disk().exists(file)) {
        write_atomically(file, written);
    }
    on_disk_ = stored{std::move(written), root()};
    file_ = file;
    end_gesture();
    return save_result::saved;
}

} // namespace vigil::json
