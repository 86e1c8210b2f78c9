#include "game/tools/editing/tree_documents.hpp"

#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::tools {
namespace {

/// Null if the content has no such file.
json::value root_in(const match::content& loaded, const std::filesystem::path& file) {
    const auto text = loaded.files.find(file.lexically_normal());
    return text == loaded.files.end() ? json::value{} : json::parse_or_throw(text->second);
}

std::vector<json::diagnostic> errors_with(const match::content& loaded, const std::filesystem::path& file,
                                          const json::value& root) {
    json::memory_files files(json::disk());
    for (const auto& [other, text] : loaded.files) {
        files.put(other, text);
    }
    files.put(file, json::to_tidy(root));
    json::diagnostics problems;
    match::load_content(loaded.source, files, problems);
    std::vector<json::diagnostic> errors = problems.all();
    std::erase_if(errors,
                  [](const json::diagnostic& each) { return each.severity != json::severity::error; });
    return errors;
}

} // namespace

tree_documents::entry& tree_documents::entry_for(const path& file) {
    const match::shared_content& latest = session_.latest();
    const auto found = entries_.find(file);
    if (found != entries_.end() && found->second.checked == latest) {
        return found->second;
    }
    const json::value running = root_in(*latest, file);
    if (found != entries_.end()) {
        entry& known = found->second;
        known.checked = latest;
        known.running = running;
        if (is_unsaved(file) || (known.document.root() == running && !known.document.changed_on_disk())) {
            return known;
        }
        forget(file);
    }
    json::diagnostics ignored;
    std::optional<json::editable_document> opened = json::editable_document::open(file, ignored);
    // The file on disk may be broken, or this may be a recording of an older one. Saving then asks first.
    if (!opened || opened->root() != running) {
        opened.emplace(file, running);
    }
    return entries_.emplace(file, entry{std::move(*opened), running, running, latest}).first->second;
}

void tree_documents::forget(const path& file) {
    std::erase(done_, file);
    std::erase(undone_, file);
    entries_.erase(file);
}

json::editable_document& tree_documents::open(const path& file) {
    return entry_for(file).document;
}

std::vector<json::diagnostic> tree_documents::commit(const path& file, const json::value& root) {
    json::editable_document& document = open(file);
    std::vector<json::diagnostic> errors = errors_with(*session_.latest(), file, root);
    if (errors.empty() && root != document.root()) {
        document.commit(root);
        done_.push_back(file);
        undone_.clear();
        reinstate(file);
    }
    return errors;
}

void tree_documents::undo() {
    if (can_undo()) {
        const path file = undone_.emplace_back(done_.back());
        done_.pop_back();
        open(file).undo();
        reinstate(file);
    }
}

void tree_documents::redo() {
    if (can_redo()) {
        const path file = done_.emplace_back(undone_.back());
        undone_.pop_back();
        open(file).redo();
        reinstate(file);
    }
}

bool tree_documents::is_unsaved(const path& file) const {
    const auto found = entries_.find(file);
    return found != entries_.end() && found->second.document.root() != found->second.baseline;
}

tree_documents::path tree_documents::first_unsaved() const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const auto& each) { return is_unsaved(each.first); });
    return found == entries_.end() ? path{} : found->first;
}

void tree_documents::note_saved(const path& file) {
    entry& saved = entries_.at(file);
    saved.baseline = saved.document.root();
    reinstate(file);
}

level_copy tree_documents::save_copy() {
    json::file_texts edits;
    for (const auto& [file, edited] : entries_) {
        if (is_unsaved(file)) {
            edits[file] = edited.document.text();
        }
    }
    level_copy copy = save_level_copy(*session_.latest(), edits);
    for (auto& [file, edited] : entries_) {
        edited.baseline = edited.document.root();
    }
    return copy;
}

void tree_documents::discard(const path& file) {
    forget(file);
    session_.discard_edit(file);
}

bool tree_documents::is_overtaken(const path& file) {
    const entry& known = entry_for(file);
    return known.document.root() != known.running;
}

void tree_documents::reinstate(const path& file) {
    session_.edit_file(file, entries_.at(file).document.text());
}

} // namespace vigil::tools
