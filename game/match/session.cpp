#include "game/match/session.hpp"

#include <algorithm>
#include <utility>

namespace vigil::match {
namespace {

/// A frame that took longer than this moves the match on by no more.
constexpr double longest_frame = 0.1;
constexpr double fastest_speed = 64;

session_options seeded(session_options options, std::uint64_t seed) {
    options.seed = seed;
    return options;
}

} // namespace

session::session(shared_content loaded, session_options options)
    : options_(std::move(options)), latest_(std::move(loaded)),
      present_(std::make_unique<playthrough>(latest_, options_.seed, options_.snapshot_bytes)) {
    watch(latest_->files);
    if (!options_.record.empty()) {
        tape_.emplace(options_.record).begin(present_->played);
    }
}

session::session(recorded_match recorded, session_options options)
    : session(std::move(recorded.loaded), seeded(std::move(options), recorded.seed)) {
    for (const timed_command& each : recorded.played.commands()) {
        if (const auto* reloaded = std::get_if<reload>(&each.given)) {
            latest_ = reloaded->edited;
        }
    }
    watch(latest_->files);
    present_->inputs = std::move(recorded.played);
    present_->checks = std::move(recorded.checks);
    present_->failures = std::move(recorded.failures);
    present_->happened = std::move(recorded.happened);
    present_->is_replay = true;
    from_recording_ = true;
}

void session::tell(void (session_listener::*news)(const match&)) {
    for (session_listener* each : listeners_) {
        (each->*news)(present_->played);
    }
}

/// A recording that fails stops, and the game goes on.
template <class Write>
void session::record(Write write) {
    try {
        if (tape_) {
            write(*tape_);
        }
    } catch (const json::file_error& error) {
        recording_error_ = error.what();
        tape_.reset();
    }
}

void session::restart() {
    present_ = std::make_unique<playthrough>(latest_, options_.seed, options_.snapshot_bytes);
    present_->played.observe(watcher_);
    owed_ = 0;
    record([&](recorder& to) { to.begin(present_->played); });
    tell(&session_listener::restarted);
}

void session::observe(ai::observer* watcher) {
    watcher_ = watcher;
    present_->played.observe(watcher);
}

void session::advance(double real_seconds) {
    poll_files(real_seconds);
    if (present_->compared) {
        present_->compared->work();
    }
    if (paused_) {
        return;
    }
    owed_ += std::clamp(real_seconds, 0.0, longest_frame) * speed_ * world::ticks_per_second;
    for (; owed_ >= 1; --owed_) {
        if (!paused_) {
            take_step(false);
        }
    }
}

float session::blend() const {
    return paused_ || current().over() ? 1.0F : static_cast<float>(owed_);
}

void session::set_speed(double speed) {
    speed_ = std::clamp(speed, 0.0, fastest_speed);
}

void session::set_input(const step_input& input) {
    const level::button waiting = held_ ? held_->pressed : level::button::none;
    held_ = input;
    if (input && input->pressed == level::button::none) {
        held_->pressed = waiting;
    }
}

step_input session::live_input() {
    if (!options_.make_driver) {
        return held_;
    }
    if (!std::exchange(present_->bot_started, true)) {
        // A bot whose tree does not load leaves the last good one playing, or else the level's script.
        try {
            present_->bot = options_.make_driver(present_->played);
        } catch (const json::load_error& error) {
            problems_.add(error.problems());
        }
    }
    return present_->bot ? step_input(present_->bot->decide(present_->played)) : std::nullopt;
}

void session::catch_up_commands(std::size_t count) {
    const auto due = present_->inputs.commands_at(present_->played.now());
    for (; present_->applied < std::min(count, due.size()); ++present_->applied) {
        const command& given = due[present_->applied].given;
        present_->played.apply(given);
        record([&](recorder& to) {
            if (to.awaits(present_->played.now(), present_->applied)) {
                to.add_command(given);
            }
        });
    }
}

void session::take_step(bool seeking) {
    match& played = present_->played;
    if (played.over() || (present_->shows_recording() && played.now() == present_->inputs.end())) {
        return;
    }
    catch_up_commands();
    const tick from = played.now();
    if (from == present_->inputs.end()) {
        present_->inputs.add_step(live_input());
    }
    if (held_ && !seeking) {
        held_->pressed = level::button::none;
    }
    const step_input input = present_->inputs.input_at(from);
    present_->step(input);
    record([&](recorder& to) {
        if (to.awaits(from, present_->applied)) {
            to.add_step(played, input);
        }
    });
    present_->applied = 0;
    present_->note_step(options_.history_ticks);
    paused_ = paused_ || present_->at_end_of_recording();
    for (session_listener* each : listeners_) {
        each->stepped(played, seeking);
    }
}

void session::seek(tick target, tick warm_up) {
    target = std::clamp(target, first_tick(), last_tick());
    // Commands belong to the step that follows them. Only at the end of history is there no such step.
    const std::size_t commands = target == last_tick() ? SIZE_MAX : target == now() ? present_->applied : 0;
    const snapshot_store::entry& start = present_->snapshots.leading_to(target - warm_up);
    if (now() > target - warm_up || now() < start.at) {
        present_->played.restore(*start.saved);
        present_->applied = 0;
        tell(&session_listener::jumped);
    }
    while (now() < target && !present_->played.over()) {
        take_step(true);
    }
    catch_up_commands(commands);
}

void session::leave_recording() {
    if (!present_->shows_recording()) {
        return;
    }
    match& played = present_->played;
    const tick target = played.now();
    present_->happened.reset();
    present_->snapshots.drop_after(*present_->divergence - 1);
    played.restore(*present_->snapshots.leading_to(target).saved);
    present_->applied = 0;
    tell(&session_listener::jumped);
    tell(&session_listener::future_changed);
    while (played.now() < target && !played.over()) {
        take_step(true);
    }
}

void session::branch() {
    const match& played = present_->played;
    present_->snapshots.drop_after(played.now());
    present_->bot_started = false;
    present_->checks.clear();
    present_->happened.reset();
    record([&](recorder& to) {
        if (!to.awaits(played.now(), present_->applied)) {
            to.rewind(played, present_->applied);
        }
    });
    tell(&session_listener::future_changed);
}

void session::take_control() {
    leave_recording();
    if (replaying()) {
        present_->begin_comparison();
    }
    options_.make_driver = nullptr;
    present_->inputs.cut(now(), present_->applied);
    branch();
    use_latest();
}

bool session::apply(const command& given) {
    const auto* spawned = std::get_if<spawn>(&given);
    return (spawned == nullptr || load_type(spawned->type)) && add_command(given);
}

bool session::add_command(const command& given) {
    leave_recording();
    catch_up_commands();
    const tick now = present_->played.now();
    if (!present_->played.apply(given)) {
        return false;
    }
    if (now < present_->inputs.end()) {
        present_->begin_comparison();
        branch();
    }
    if (std::holds_alternative<reload>(given)) {
        present_->inputs.drop_reloads_after(now);
        ++reload_count_;
    }
    present_->inputs.add_command(now, given);
    ++present_->applied;
    record([&](recorder& to) { to.add_command(given); });
    return true;
}

} // namespace vigil::match
