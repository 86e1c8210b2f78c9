#pragma once

#include <vigil/ai/coverage.hpp>
#include <vigil/ai/debug_target.hpp>

#include <filesystem>

namespace vigil::ai {

/// What an `ai::recorder` has written, or is still writing. It opens at its last tick.
class recording final : public debug_target {
public:
    /// Throws `json::file_error` for a file of another kind. One that is damaged opens as far as it is sound.
    explicit recording(const std::filesystem::path& file);
    ~recording() override;

    /// What is wrong with the rest of the file, or empty.
    const std::string& damage() const;
    /// Reads what the file has gained, or begins again if a new run has replaced it. Returns whether it did.
    bool refresh();
    /// For each frame of a window: refreshes and, unless paused, plays on or keeps up with the end.
    void advance(double real_seconds);
    /// Of the whole run. Where the oldest ticks have made way, what only they reached is counted once.
    void add_to(coverage& covered) const;

    /// As `ai::explain`, and says so where the values are older than the tick.
    explanation explain(entity self, node_id node) const override;

    std::vector<entity> agents() const override;
    std::string name_of(entity thing) const override;
    const tree* tree_of(entity self) const override;
    bool is_live(entity self) const override;
    bool is_running(entity self, node_id node) const override;
    node_state inspect(entity self, node_id node) const override;
    /// Facts are not recorded, but for the values in reasons.
    std::optional<value> get(entity self, key_id key) const override;
    void watch(entity self) override;
    const tick_account& account(entity self) const override;
    const branch_history& history() const override;
    debug_clock clock() const override;
    bool paused() const override { return paused_; }
    void set_paused(bool paused) override { paused_ = paused; }
    void step(int ticks) override;
    bool can_seek() const override { return true; }
    void seek(double time) override;

private:
    struct contents;
    std::unique_ptr<contents> contents_;
    bool paused_ = false;
};

} // namespace vigil::ai
