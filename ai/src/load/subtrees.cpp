#include "load/subtrees.hpp"

#include <algorithm>

namespace vigil::ai {
namespace {

namespace fs = std::filesystem;

bool has_json_ending(std::string_view name) {
    return json::lower_case(name).ends_with(".json");
}

/// A neighbour whose name differs only in case, which another system would have opened.
std::optional<fs::path> near_miss(const fs::path& file, json::file_source& files) {
    for (const fs::path& neighbour : files.list(file.parent_path())) {
        if (json::same_name(neighbour.filename().string(), file.filename().string())) {
            return neighbour;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<fs::path> find_subtree(std::string_view written, const fs::path& naming_file,
                                     const basic_catalogue& known, json::file_source& files) {
    if (fs::path exact = json::beside(naming_file, written); files.exists(exact)) {
        return exact;
    }
    const std::string name = std::string(written) + (has_json_ending(written) ? "" : ".json");
    const fs::path neighbour = json::beside(naming_file, name);
    fs::path shipped = json::beside(fs::path(known.tree_library()) / "", name);
    const bool is_shipped =
        !known.tree_library().empty() && !written.starts_with('.') && files.exists(shipped);
    // A name with no ending is first the library's, so that `guard.json` can build on the library's `guard`.
    if (is_shipped && !(has_json_ending(written) && near_miss(neighbour, files))) {
        return shipped;
    }
    return files.exists(neighbour) ? std::optional(neighbour) : std::nullopt;
}

namespace detail {

subtree_files::subtree_files(const basic_catalogue& known, json::file_source& files, const json::reader& root)
    : known_(known), files_(files), open_{{json::normal_path(root.file()), root, {}, root.raw()}},
      sources_{{root.file(), root.raw()}} {}

std::optional<json::reader> subtree_files::open(const json::reader& named) {
    const std::optional<fs::path> beside = named.path();
    if (!beside) {
        return std::nullopt;
    }
    const std::string& written = named.raw().string();
    if (const json::reader inside = open_.back().document["subtrees"][written];
        inside && inside.key() == written) {
        return open_.emplace_back(open_file{{}, inside, written, inside.raw()}).document;
    }
    const auto [found, is_first_use] = found_.try_emplace({named.file(), written});
    if (is_first_use) {
        found->second = find_subtree(written, named.file(), known_, files_);
    }
    const std::optional<fs::path>& file = found->second;
    if (!file) {
        report_missing(named, *beside);
        return std::nullopt;
    }
    auto again =
        std::find_if(open_.begin(), open_.end(), [&](const open_file& each) { return each.path == *file; });
    if (again != open_.end()) {
        std::string cycle;
        for (; again != open_.end(); ++again) {
            cycle += (again->path.empty() ? again->written : again->path.filename().string()) + " -> ";
        }
        const std::string stem = file->stem().string();
        const std::optional<fs::path> other = find_subtree(stem, named.file(), known_, files_);
        named.error("a subtree includes itself: " + cycle + file->filename().string(),
                    other && other != file ? "write " + json::quote(stem) + " for the shipped tree" : "");
        return std::nullopt;
    }
    const auto [parsed, is_new] = documents_.try_emplace(*file);
    if (is_new) {
        parsed->second = json::load(*file, files_, named.problems(), named.where());
    }
    if (!parsed->second) {
        return std::nullopt;
    }
    if (is_new) {
        sources_.push_back({file->string(), parsed->second->root});
    }
    const json::reader document(*parsed->second, named.problems());
    return open_.emplace_back(open_file{*file, document, written, document.raw()}).document;
}

void subtree_files::close() {
    open_file done = std::move(open_.back());
    open_.pop_back();
    json::object& inside = open_.back().whole.edit("subtrees").edit_members();
    const auto known = std::find_if(inside.begin(), inside.end(),
                                    [&](const json::member& each) { return each.key == done.written; });
    json::member& entry = known != inside.end() ? *known : inside.emplace_back();
    entry.key = std::move(done.written);
    entry.value = std::move(done.whole);
}

void subtree_files::report_missing(const json::reader& named, const fs::path& beside) const {
    std::vector<std::string> names;
    const auto gather = [&](const fs::path& folder, bool with_ending) {
        for (const fs::path& file : files_.list(folder)) {
            if (file.extension() == ".json" && json::normal_path(file) != open_.back().path) {
                names.push_back((with_ending ? file.filename() : file.stem()).string());
            }
        }
    };
    if (!named.problems().is_full()) {
        gather(beside.parent_path(), true);
        if (!known_.tree_library().empty()) {
            gather(known_.tree_library(), false);
        }
    }
    json::name_list stems;
    for (const std::string_view name : names) {
        stems.push_back(name.substr(0, name.rfind(".json")));
    }
    const auto nearest = json::nearest_name(beside.stem().string(), stems);
    const auto index =
        static_cast<std::size_t>(std::find(stems.begin(), stems.end(), nearest) - stems.begin());
    named.error("there is no file " + json::quote(beside.string()),
                nearest ? "did you mean " + json::quote(names[index]) + '?'
                        : "a subtree's path is relative to the file that names it");
}

} // namespace detail
} // namespace vigil::ai
