#pragma once

#include "game/match/history/playthrough.hpp"

#include <vigil/json/live_files.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace vigil::match {

/// Hears what a session does. In a call it may pause the session, and do nothing else to it.
class session_listener {
public:
    virtual ~session_listener() = default;

    /// After every step, those that a seek runs through included.
    virtual void stepped(const match& /*played*/, bool /*seeking*/) {}
    /// A seek has put the match back, or on, to a snapshot; steps from there follow.
    virtual void jumped(const match& /*played*/) {}
    /// What was seen after the match's present tick will not happen that way now.
    virtual void future_changed(const match& /*played*/) {}
    /// It is a new match, at tick 0, and may be another level.
    virtual void restarted(const match& /*played*/) {}
};

struct session_options {
    std::uint64_t seed = 1;
    /// Makes the bot, which then plays in place of `set_input`.
    driver_factory make_driver;
    /// Empty for no recording.
    std::filesystem::path record;
    /// Whether `advance` looks for changes to the level's files.
    bool watch_files = true;
    /// Past this, snapshots are thinned out, which makes seeks slower.
    std::size_t snapshot_bytes = std::size_t{64} << 20U;
    /// What is older than this is forgotten, except in a replay.
    tick history_ticks = 3600 * world::ticks_per_second;
};

/// A match with a past: the clock, rewind, reload and recording that the window and the debugger drive.
class session {
public:
    /// Content loaded from texts that are not on disk keeps them, as with `edit_file`. Throws
    /// `json::file_error` if it cannot start the recording.
    explicit session(shared_content loaded, session_options options = {});
    /// A replay, at its first tick. It pauses at its last.
    explicit session(recorded_match recorded, session_options options = {});
    session(const session&) = delete;
    session& operator=(const session&) = delete;

    /// A restart makes a new one.
    const match& current() const { return present_->played; }
    tick now() const { return current().now(); }

    /// Once a frame: looks for changed files, and takes the steps that fit. A stall is not made up for.
    void advance(double real_seconds);
    /// How far the moment to draw is from the previous step to the present one, from 0 to 1.
    float blend() const;
    /// One step, paused or not.
    void step() { take_step(false); }
    bool paused() const { return paused_; }
    void set_paused(bool paused) { paused_ = paused; }
    double speed() const { return speed_; }
    void set_speed(double speed);

    /// What the person asks from now on; nothing leaves it to the script. A button counts for one step, and
    /// is kept until a step comes. It is not heeded while `replaying`.
    void set_input(const step_input& input);
    bool bot_plays() const { return static_cast<bool>(options_.make_driver); }

    /// The ticks that `seek` can reach.
    tick first_tick() const { return present_->snapshots.first_tick(); }
    tick last_tick() const { return inputs().end(); }
    /// Goes to any tick in that range. It runs through at least `warm_up` steps to get there, where there are
    /// so many, so that observers and listeners have seen them.
    void seek(tick target, tick warm_up = 0);
    /// Whether the next step takes its input from the past.
    bool replaying() const { return now() < last_tick(); }
    /// Drops all that came after now, and the bot. The files as they now are take effect.
    void take_control();
    const timeline& inputs() const { return present_->inputs; }
    std::size_t history_bytes() const { return inputs().bytes() + present_->snapshots.bytes(); }

    /// Takes effect at once. In the past it keeps the player's later inputs, and changes what comes of them.
    /// Returns whether it did anything.
    bool apply(const command& given);

    /// The same level from its start, with its files as they now are.
    void restart();
    /// Another level. Edits are dropped.
    void open(shared_content loaded);

    /// Loads the files again now. Trees and types change in place, and a changed level restarts. On an error
    /// it changes nothing and returns false.
    bool reload_files();
    /// Uses this text for a file until that file changes on disk, and reloads.
    bool edit_file(const std::filesystem::path& file, std::string text);
    /// Goes back to the file on disk, and reloads.
    bool discard_edit(const std::filesystem::path& file);
    /// The newest content that loaded. `current().loaded()` is older while the match is before a reload.
    const shared_content& latest() const { return latest_; }
    /// Those of the last attempt to load, warnings too.
    const json::diagnostics& problems() const { return problems_; }
    /// Grows with each reload that takes effect.
    std::size_t reload_count() const { return reload_count_; }

    /// Whether its level came from a recording, whose paths are a stranger's. That lasts until `open`.
    bool is_replay() const { return from_recording_; }
    /// In the replay of a failed test, what failed.
    const std::vector<failed_expectation>& failures() const { return present_->failures; }
    /// In a replay, the first tick that was not as recorded.
    std::optional<tick> divergence() const { return present_->divergence; }
    /// From that tick on, a replay is not played but shown from this, if the recording tells what happened;
    /// else null. Its trees stand still meanwhile. Any change goes back to the match as this build plays it.
    const transcript* as_recorded() const {
        return present_->shows_recording() ? &*present_->happened : nullptr;
    }
    /// After a change in the past, how the match went before; else null. `advance` works it out.
    const comparison* compared() const { return present_->compared.get(); }
    void stop_comparing() { present_->compared.reset(); }
    /// Why the recording stopped; empty while all is well.
    const std::string& recording_error() const { return recording_error_; }

    /// A listener must be removed before it is destroyed, unless the session goes first.
    void add_listener(session_listener& added) { listeners_.push_back(&added); }
    void remove_listener(session_listener& removed) { std::erase(listeners_, &removed); }
    /// As `match::observe`, and across restarts too.
    void observe(ai::observer* watcher);

private:
    void tell(void (session_listener::*news)(const match&));
    template <class Write>
    void record(Write write);
    void take_step(bool seeking);
    step_input live_input();
    /// Applies the present tick's commands until `count` of them have taken effect.
    void catch_up_commands(std::size_t count = SIZE_MAX);
    bool add_command(const command& given);
    /// Plays again, as this build does, what has been shown as it was recorded.
    void leave_recording();
    /// What was simulated after this point no longer holds.
    void branch();

    // In session_files.cpp.
    void watch(const json::file_texts& texts);
    void poll_files(double real_seconds);
    bool load(const level_source& source);
    bool load_type(const std::string& name);
    void use_latest();

    session_options options_;
    json::live_files files_;
    shared_content latest_;
    json::diagnostics problems_;
    std::size_t reload_count_ = 0;
    bool from_recording_ = false;
    std::unique_ptr<playthrough> present_;

    std::optional<recorder> tape_;
    std::string recording_error_;
    std::vector<session_listener*> listeners_;
    ai::observer* watcher_ = nullptr;

    step_input held_;
    bool paused_ = false;
    double speed_ = 1;
    /// The steps that the clock has moved on by and the match has not.
    double owed_ = 0;
    double since_poll_ = 0;
};

} // namespace vigil::match
