#include <vigil/ai/tree_documents.hpp>

#include <vigil/ai/load.hpp>
#include <vigil/json/save.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::ai {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_undo_steps = 1000;

bool is_tree(const json::value& root) {
    return root.find("root") != nullptr;
}

bool check_is_tree(const json::editable_document& opened, json::diagnostics& problems) {
    if (!is_tree(opened.root())) {
        problems.error({opened.file().string()}, R"(this is not a tree: it has no "root")");
    }
    return is_tree(opened.root());
}

} // namespace

const tree_source* source_in(const tree& behaviour, const fs::path& file) {
    const std::vector<tree_source>& all = behaviour.sources();
    const auto found = std::find_if(all.begin(), all.end(), [&](const tree_source& each) {
        return fs::path(each.file).filename() == file.filename() && json::normal_path(each.file) == file;
    });
    return found == all.end() ? nullptr : &*found;
}

std::string way_to(const fs::path& naming, const fs::path& file) {
    const std::string way =
        fs::proximate(fs::absolute(file), fs::absolute(naming).parent_path()).generic_string();
    // A file that is not on disk is found only by the spelling that it was given.
    return json::beside(naming, way) != file && file.is_absolute() ? file.generic_string() : way;
}

std::string tree_host::save_copy(const json::file_texts& edited) {
    std::string words = "The edits are in";
    for (const auto& [file, text] : edited) {
        const auto write_in = [&, &file = file, &text = text](const path& folder) {
            const path copy =
                json::normal_path(json::unused_path(folder, file.stem().string() + "-unsaved", ".json"));
            json::write_atomically(copy, text);
            words += ' ' + copy.string();
        };
        try {
            write_in(file.parent_path());
        } catch (const json::file_error&) {
            write_in(fs::temp_directory_path());
        }
    }
    return words;
}

fs::path unused_tree_path(tree_documents& documents, const fs::path& folder, std::string_view stem) {
    return json::normal_path(json::unused_path(folder, stem, ".json", [&](const fs::path& file) {
        return documents.exists(json::normal_path(file));
    }));
}

const basic_catalogue& tree_documents::catalogue(const path& file) const {
    const auto found = entries_.find(file);
    return host_.catalogue(
        found == entries_.end() || found->second.made_from.empty() ? file : found->second.made_from);
}

bool tree_documents::may_read(const path& file) const {
    if (host_.trusts_paths()) {
        return true;
    }
    const auto is_in = [&](const path& folder) {
        return !folder.empty() && file.parent_path() == json::normal_path(folder);
    };
    return host_.running_root(file).is_null() &&
           (is_in(catalogue(file).tree_library()) || is_in(host_.home_folder()));
}

std::optional<std::string> tree_documents::text_on_disk(const path& file) const {
    try {
        return may_read(file) && json::disk().exists(file) ? std::optional(json::disk().read(file))
                                                           : std::nullopt;
    } catch (const json::file_error&) {
        return std::nullopt;
    }
}

bool tree_documents::exists(const path& file) {
    return is_open(file) || (may_read(file) && json::disk().exists(file)) ||
           !host_.running_root(file).is_null();
}

std::string tree_documents::read(const path& file) {
    if (is_open(file)) {
        return document(file).text();
    }
    if (const json::value running = host_.running_root(file); !running.is_null()) {
        return json::to_tidy(running);
    }
    if (!may_read(file)) {
        throw json::file_error(file, "it is not in the recording");
    }
    return json::disk().read(file);
}

std::vector<fs::path> tree_documents::list(const path& folder) {
    std::set<path> files;
    for (const path& file : json::disk().list(folder.empty() ? "." : folder)) {
        if (may_read(json::normal_path(file))) {
            files.insert(json::normal_path(file));
        }
    }
    for (const path& file : trees()) {
        if (file.parent_path() == folder) {
            files.insert(file);
        }
    }
    return {files.begin(), files.end()};
}

std::vector<fs::path> tree_documents::trees() const {
    const std::vector<path> running = host_.running_trees();
    std::set<path> files(running.begin(), running.end());
    for (const auto& [file, edited] : entries_) {
        if (is_tree(edited.document.root())) {
            files.insert(file);
        }
    }
    return {files.begin(), files.end()};
}

std::vector<fs::path> tree_documents::trees_in(const path& folder) {
    std::vector<path> files = list(folder);
    std::erase_if(files, [&](const path& file) {
        json::diagnostics ignored;
        const auto parsed = file.extension() == ".json" ? json::load(file, *this, ignored) : std::nullopt;
        return !parsed || !is_tree(parsed->root);
    });
    return files;
}

std::optional<tree_documents::entry> tree_documents::load(const path& file,
                                                          json::diagnostics& problems) const {
    const json::value running = host_.running_root(file);
    json::diagnostics unreadable;
    std::optional<json::editable_document> opened;
    if (may_read(file)) {
        opened = json::editable_document::open(file, unreadable);
    } else {
        unreadable.error({file.string()}, "it is not in the recording");
    }
    // The file on disk may be half typed. Saving what runs then asks first.
    if (!opened && !running.is_null()) {
        opened.emplace(file, running);
    }
    if (!opened) {
        problems.add(unreadable);
        return std::nullopt;
    }
    return entry{*opened, opened->root(), opened->root(), text_on_disk(file)};
}

bool tree_documents::open(const path& file, json::diagnostics& problems) {
    if (is_open(file)) {
        return true;
    }
    std::optional<entry> loaded = load(file, problems);
    return loaded && check_is_tree(loaded->document, problems) &&
           entries_.emplace(file, std::move(*loaded)).second;
}

void tree_documents::start(const path& file) {
    entries_.emplace(file, entry{{file, blank_tree()}, blank_tree(), blank_tree()});
}

void tree_documents::set_roots(const changes& roots, const path& made_from) {
    for (const auto& [file, wanted] : roots) {
        if (wanted.is_null()) {
            entries_.erase(file);
            continue;
        }
        if (!is_open(file)) {
            json::diagnostics ignored;
            const bool is_made_from_new = is_open(made_from) && !entries_.at(made_from).made_from.empty();
            const path kin = is_made_from_new ? entries_.at(made_from).made_from : made_from;
            entries_.emplace(
                file, load(file, ignored).value_or(entry{.document = {file, wanted}, .made_from = kin}));
        }
        document(file).commit(wanted);
    }
    run();
}

void tree_documents::commit(const changes& changed, const cursor& before, const cursor& after) {
    step made{{}, {}, before, after};
    for (const auto& [file, wanted] : changed) {
        if (const json::value old = is_open(file) ? root(file) : host_.running_root(file); old != wanted) {
            made.before[file] = old;
            made.after[file] = wanted;
        }
    }
    if (made.after.empty()) {
        return;
    }
    set_roots(made.after, before.file);
    if (done_.size() == most_undo_steps) {
        done_.erase(done_.begin());
    }
    done_.push_back(std::move(made));
    undone_.clear();
}

std::optional<tree_documents::cursor> tree_documents::undo() {
    if (!can_undo()) {
        return std::nullopt;
    }
    undone_.push_back(std::move(done_.back()));
    done_.pop_back();
    set_roots(undone_.back().before, {});
    return undone_.back().from;
}

std::optional<tree_documents::cursor> tree_documents::redo() {
    if (!can_redo()) {
        return std::nullopt;
    }
    done_.push_back(std::move(undone_.back()));
    undone_.pop_back();
    set_roots(done_.back().after, done_.back().from.file);
    return done_.back().to;
}

const json::diagnostics& tree_documents::problems(const path& file) {
    std::optional<json::diagnostics>& found = entries_.at(file).problems;
    if (!found) {
        load_tree(file, catalogue(file), *this, found.emplace());
    }
    return *found;
}

void tree_documents::run() {
    refusal_ = {};
    for (auto& [file, edited] : entries_) {
        edited.problems.reset();
    }
    json::file_texts texts;
    for (const auto& [file, edited] : entries_) {
        if (edited.document.root() == edited.running && !is_unsaved(file)) {
            continue;
        }
        texts[file] = edited.document.text();
        if (is_tree(edited.document.root()) && problems(file).has_errors()) {
            refusal_.add(problems(file));
        }
    }
    if (!refusal_.empty() || texts.empty()) {
        return;
    }
    if (json::diagnostics answer = host_.run(texts); answer.has_errors()) {
        refusal_ = std::move(answer);
        return;
    }
    for (auto& [file, edited] : entries_) {
        edited.running = edited.document.root();
    }
}

bool tree_documents::is_unsaved(const path& file) const {
    return is_open(file) && root(file) != entries_.at(file).baseline;
}

fs::path tree_documents::first_unsaved() const {
    path first;
    int best = 0;
    for (const auto& [file, edited] : entries_) {
        const int urgency = edited.baseline.is_null() ? 3 : is_tree(edited.baseline) ? 2 : 1;
        if (is_unsaved(file) && urgency > best) {
            first = file;
            best = urgency;
        }
    }
    return first;
}

void tree_documents::note_saved(const path& file) {
    entry& saved = entries_.at(file);
    saved.baseline = saved.document.root();
    saved.on_disk = saved.document.text();
    saved.is_overtaken = false;
}

void tree_documents::save_as(const path& file, const path& target) {
    json::editable_document copy = document(file);
    copy.commit(relocated(copy.root(), file, target));
    copy.save_as(target, {.drop_comments = true, .overwrite = true});
    if (target == file) {
        document(file) = copy;
        note_saved(file);
        return;
    }
    forget_history(target);
    for (auto* steps : {&done_, &undone_}) {
        for (step& each : *steps) {
            for (changes* roots : {&each.before, &each.after}) {
                if (const auto old = roots->extract(file); old && !old.mapped().is_null()) {
                    (*roots)[target] = relocated(old.mapped(), file, target);
                }
            }
            each.from.file = each.from.file == file ? target : each.from.file;
            each.to.file = each.to.file == file ? target : each.to.file;
        }
    }
    entries_.insert_or_assign(target, entry{copy, copy.root(), copy.root(), copy.text()});
    discard(file);
}

std::string tree_documents::save_copy() {
    json::file_texts edits;
    for (const auto& [file, edited] : entries_) {
        // The last copy's edits too, as each copy is whole.
        if (is_unsaved(file) || edited.is_copied) {
            edits[file] = edited.document.text();
        }
    }
    std::string whereabouts = host_.save_copy(edits);
    for (auto& [file, edited] : entries_) {
        edited.is_copied = edits.contains(file);
        edited.baseline = edited.document.root();
    }
    return whereabouts;
}

void tree_documents::forget_history(const path& file) {
    for (auto* steps : {&done_, &undone_}) {
        std::erase_if(*steps, [&](const step& each) { return each.after.contains(file); });
    }
}

void tree_documents::discard(const path& file) {
    forget_history(file);
    entry& edited = entries_.at(file);
    json::diagnostics ignored;
    if (auto stored = may_read(file) ? json::editable_document::open(file, ignored) : std::nullopt;
        stored && (!is_tree(edited.baseline) || is_tree(stored->root()))) {
        edited = {*stored, stored->root(), edited.running, text_on_disk(file)};
    } else if (edited.baseline.is_null()) {
        entries_.erase(file);
    } else {
        edited.document.commit(edited.baseline);
        edited.on_disk = text_on_disk(file);
        edited.is_overtaken = false;
    }
    run();
}

std::optional<json::editable_document> tree_documents::release(const path& file) {
    forget_history(file);
    const auto held = entries_.extract(file);
    return held ? std::optional(held.mapped().document) : std::nullopt;
}

void tree_documents::close_all() {
    entries_.clear();
    done_.clear();
    undone_.clear();
    refusal_ = {};
}

void tree_documents::refresh() {
    for (auto& [file, edited] : entries_) {
        edited.problems.reset();
        edited.damage = {};
        if (!may_read(file) || text_on_disk(file) == edited.on_disk) {
            continue;
        }
        if (is_unsaved(file)) {
            edited.is_overtaken = true;
        } else if (const auto stored = json::editable_document::open(file, edited.damage);
                   stored && (!is_tree(edited.baseline) || check_is_tree(*stored, edited.damage))) {
            forget_history(file);
            edited = {*stored, stored->root(), stored->root(), stored->text()};
        }
    }
}

void tree_documents::reinstate(const path& file) {
    entry& edited = entries_.at(file);
    edited.on_disk = text_on_disk(file);
    edited.is_overtaken = false;
    run();
}

} // namespace vigil::ai
