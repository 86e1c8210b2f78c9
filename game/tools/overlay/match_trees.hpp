#pragma once

#include "game/match/session.hpp"
#include "game/tools/level_editor/level_copy.hpp"

#include <vigil/ai/tree_host.hpp>

namespace vigil::tools {

/// A session's tree files, for the tree editor. An edit takes effect at once, for every NPC that runs the
/// file.
class match_trees final : public ai::tree_host {
public:
    explicit match_trees(match::session& session) : session_(session) {}

    const ai::basic_catalogue& catalogue(const path& file) const override;
    json::value running_root(const path& file) const override;
    std::vector<path> running_trees() const override;
    json::diagnostics run(const json::file_texts& edited) override;
    std::optional<json::document> give_tree(ai::entity self, const path& tree) const override;
    path home_folder() const override;
    bool trusts_paths() const override { return !session_.is_replay(); }
    std::string save_copy(const json::file_texts& edited) override;
    /// The next copy is then a new one.
    void forget_copy() { copy_ = {}; }

private:
    match::session& session_;
    level_copy copy_;
};

} // namespace vigil::tools
