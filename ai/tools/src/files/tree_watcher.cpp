#include <vigil/ai/tree_watcher.hpp>

#include <vigil/ai/load.hpp>

#include <utility>

namespace vigil::ai {

tree_watcher::tree_watcher(std::filesystem::path file, const basic_catalogue& known)
    : file_(std::move(file)), known_(&known), tree_([this] {
          std::optional<ai::tree> first = load();
          problems_.throw_if_errors();
          return std::move(*first);
      }()) {}

std::optional<tree> tree_watcher::load() {
    problems_ = {};
    return load_tree(file_, *known_, files_, problems_);
}

bool tree_watcher::poll() {
    // A file that is half written is not JSON, so there is no need to wait for it to lie still.
    if (!files_.refresh()) {
        return false;
    }
    if (std::optional<ai::tree> edited = load()) {
        tree_ = std::move(*edited);
        up_to_date_.clear();
        is_edited_ = true;
    }
    return true;
}

bool tree_watcher::update(population& agents, host_ref host) {
    poll();
    if (!is_edited_ || !up_to_date_.insert(&agents).second || agents.tree() == tree_) {
        return false;
    }
    agents.reload(tree_, host);
    return true;
}

} // namespace vigil::ai
