#pragma once

#include <vigil/ai/observer.hpp>

#include <filesystem>
#include <memory>

namespace vigil::ai {

struct recorder_options {
    /// The file never grows past this: the oldest ticks make way.
    std::size_t most_bytes = std::size_t{64} << 20;
    /// Asked once for each agent. Without it, agents go by their entities' numbers.
    namer names;
    /// Every decision is recorded with its values. While a decision stands, its values are recorded again on
    /// every tick in a population of up to this many agents, and else on every 64th.
    std::size_t detailed_agents = 16;
};

/// Records decisions with their reasons, keys, and the trees themselves, for `vigil inspect`:
///
///     ai::recorder recorder("run.vtrace");
///     crew.observe(&recorder);
///
/// One recorder takes any number of populations that are ticked on one thread, and must outlive their ticks.
/// Each tick is in the file as soon as it ends, so the file can be followed live and survives a crash.
class recorder : public observer {
public:
    /// Replaces only an earlier recording of this kind. Throws `json::file_error`.
    explicit recorder(const std::filesystem::path& file, recorder_options options = {});
    ~recorder() override;

    /// Why it has stopped, as on a full disk; empty while it records. The game goes on either way.
    const std::string& problem() const;

    void entered_together(const node_batch&) override {}
    void ticked_together(const node_batch& batch) override;
    void aborted(const node_event& event, const reason& why) override;
    void removed(const node_event& event) override;

private:
    class writer;
    std::unique_ptr<writer> writer_;
};

} // namespace vigil::ai
