// The part of `tree_documents` that follows names and paths from one file into others.
#include <vigil/ai/tree_documents.hpp>

#include <vigil/ai/load.hpp>

namespace vigil::ai {

namespace fs = std::filesystem;

std::optional<fs::path> tree_documents::find_subtree(const path& naming, std::string_view written) {
    const std::optional<path> found =
        written.empty() ? std::nullopt : ai::find_subtree(written, naming, catalogue(naming), *this);
    return found ? std::optional(json::normal_path(*found)) : std::nullopt;
}

std::string tree_documents::reference_to(const path& naming, const path& file) {
    // A tree of the library goes by its name, which holds wherever the game is installed.
    if (file.parent_path() != naming.parent_path() && find_subtree(naming, file.stem().string()) == file) {
        return file.stem().string();
    }
    return way_to(naming, file);
}

json::value tree_documents::relocated(const json::value& root, const path& from, const path& to) {
    return rewrite_subtree_paths(root, catalogue(from), [&](std::string_view written) {
        const std::optional<path> meant = find_subtree(from, written);
        return !meant || find_subtree(to, written) == meant ? std::string(written) : reference_to(to, *meant);
    });
}

tree_documents::changes tree_documents::changed_everywhere(
    const std::function<json::value(const path&, const json::value&)>& change) {
    changes changed;
    for (const path& file : trees()) {
        json::diagnostics ignored;
        if (open(file, ignored)) {
            changed[file] = change(file, root(file));
        }
    }
    return changed;
}

tree_documents::changes tree_documents::with_key_renamed(const path& file, const key_entry& from,
                                                         const key_entry& to) {
    open_subtrees(file);
    return changed_everywhere([&](const path& other, const json::value& written) {
        if (other == file || (from.scope != scope::agent && to.scope != scope::agent)) {
            return rename_key(written, catalogue(other), from, to);
        }
        const auto is_meant = [&](std::string_view named) { return find_subtree(other, named) == file; };
        return from.scope == to.scope
                   ? rename_subtree_key(written, catalogue(other), is_meant, from.name, to.name)
                   : written;
    });
}

tree_documents::changes tree_documents::with_semaphore_renamed(const path& file, std::string_view from,
                                                               std::string_view to) {
    const std::set<path> within = open_subtrees(file);
    return changed_everywhere([&](const path& other, const json::value& written) {
        const json::value& declared = written["semaphores"][from];
        const bool is_shared =
            declared["scope"].is_string() && !json::same_name(declared["scope"].string(), "agent");
        const bool is_the_same = within.contains(other) || is_shared || open_subtrees(other).contains(file);
        return is_the_same ? rename_semaphore(written, catalogue(other), from, to) : written;
    });
}

std::set<fs::path> tree_documents::open_subtrees(const path& file) {
    std::set<path> found{file};
    for (std::vector<path> waiting{file}; !waiting.empty();) {
        const path naming = waiting.back();
        waiting.pop_back();
        rewrite_subtree_paths(root(naming), catalogue(naming), [&](std::string_view written) {
            json::diagnostics ignored;
            const std::optional<path> named = find_subtree(naming, written);
            if (named && open(*named, ignored) && found.insert(*named).second) {
                waiting.push_back(*named);
            }
            return std::string(written);
        });
    }
    return found;
}

} // namespace vigil::ai
