#pragma once

#include <vigil/ai/population.hpp>
#include <vigil/json/live_files.hpp>

#include <set>

namespace vigil::ai {

/// A tree file and its subtrees, loaded again whenever one of them is saved:
///
///     ai::tree_watcher watcher("colonist.json", known);
///     ai::population crew(watcher.tree());
///     ...
///     watcher.update(crew, world);    // between ticks
class tree_watcher {
public:
    /// `known` must outlive it. Throws `json::load_error` if the file does not load.
    tree_watcher(std::filesystem::path file, const basic_catalogue& known);
    tree_watcher(std::filesystem::path file, basic_catalogue&& known) = delete;

    /// The last version that loaded.
    const ai::tree& tree() const { return tree_; }
    /// The errors and warnings of the last attempt. An edit with an error changes nothing.
    const json::diagnostics& problems() const { return problems_; }

    /// Looks at the files, and returns whether one had changed, so that `tree` or `problems` is new.
    bool poll();
    /// Polls, and reloads the population once for each saved edit. Returns whether it did.
    bool update(population& agents, host_ref host);

private:
    std::optional<ai::tree> load();

    std::filesystem::path file_;
    const basic_catalogue* known_;
    json::live_files files_;
    json::diagnostics problems_;
    ai::tree tree_;
    bool is_edited_ = false;
    /// Those that have had `tree_`. A debugger may have given them another since, which stays.
    std::set<const population*> up_to_date_;
};

} // namespace vigil::ai
