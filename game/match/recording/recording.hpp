#pragma once

#include "game/match/history/timeline.hpp"
#include "game/match/recording/transcript_format.hpp"

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

// docs/recordings.md gives the format.
namespace vigil::match {

/// An expectation or standing check that the recorded match broke.
struct failed_expectation {
    std::string expected;
    /// What happened instead.
    std::string found;
    tick when = 0;
    /// The NPC to look at, or nobody.
    world::actor_id who = world::actor_id::nobody;
};

/// One match of a recording.
struct recorded_match {
    shared_content loaded;
    std::uint64_t seed = 1;
    timeline played;
    /// `check_of` the state after each step.
    std::vector<std::uint8_t> checks;
    std::vector<failed_expectation> failures;
    /// Format 1 has none.
    std::optional<transcript> happened;
};

struct recording {
    /// Each restart begins another. There is at least one.
    std::vector<recorded_match> matches;
    /// Whether the file stops without its last line, as after a crash.
    bool cut_short = false;
};

/// Throws `json::load_error` or `json::file_error`.
recording read_recording(const std::filesystem::path& file);

/// Of where everybody is and how they fare, and so the same in any build that behaves the same.
std::uint8_t check_of(const world::state& current);

/// Writes a recording as it is played, at most a second behind. Every function throws `json::file_error`.
class recorder {
public:
    /// Replaces an earlier recording, and refuses to replace any other file.
    explicit recorder(const std::filesystem::path& file);
    recorder(const recorder&) = delete;
    recorder& operator=(const recorder&) = delete;
    /// Finishes, if that has not been done, and keeps any failure to itself.
    ~recorder();

    /// For a match that has not had its first step.
    void begin(const match& played);
    /// After `match::step`, with the input that it was given.
    void add_step(const match& played, const step_input& input);
    void add_failure(const failed_expectation& failed);
    void add_command(const command& given);
    /// Goes back to where `played` is, keeping the first `commands_kept` commands of that tick.
    void rewind(const match& played, std::size_t commands_kept);
    /// Keeps the event log's last line. A match that is won or lost needs no call.
    void add_ending(const match& played);
    void finish();

    /// Whether it holds everything up to this tick and this many of its commands, and nothing after.
    bool awaits(tick at, std::size_t commands) const { return at == reached_ && commands == commands_; }

private:
    void add_content(json::value& line, const content& loaded);
    void write_steps();
    void write_line(const json::value& line);

    std::filesystem::path file_;
    std::unique_ptr<std::ostream> out_;
    /// The files that a reader holds at this point.
    json::file_texts files_;
    tick reached_ = 0;
    std::size_t commands_ = 0;
    /// The steps that are not written yet.
    json::array inputs_;
    std::string checks_;
    step_input last_input_;
    transcript_writer happened_;
    bool has_ending_ = false;
};

} // namespace vigil::match
