#include "game/match/session.hpp"

#include "game/match/bot/bot.hpp"
#include "game/match/history/playthrough.hpp"

#include <vigil/json/live_files.hpp>

#include <algorithm>
#include <utility>

namespace vigil::match {
namespace {

/// A frame that took longer than this moves the match on by no more.
constexpr double longest_frame = 0.1;
constexpr double poll_seconds = 0.1;
constexpr double fastest_speed = 64;

} // namespace

struct session::parts {
    parts(shared_content loaded, session_options given)
        : options(std::move(given)), files(loaded->files), latest(std::move(loaded)),
          present(std::make_unique<playthrough>(latest, options.seed, options.snapshot_bytes)) {
        watch_bot();
        if (!options.record.empty()) {
            tape.emplace(options.record);
            tape->begin(present->played);
        }
    }

    void watch_bot() {
        if (options.make_driver) {
            files.watch(bot_tree_file());
        }
    }

    template <class Call>
    void tell(Call call) {
        for (session_listener* each : listeners) {
            call(*each, present->played);
        }
    }

    /// A recording that fails stops, and the game goes on.
    template <class Write>
    void record(Write write) {
        try {
            if (tape) {
                write(*tape);
            }
        } catch (const json::file_error& error) {
            recording_error = error.what();
            tape.reset();
        }
    }

    void restart() {
        present = std::make_unique<playthrough>(latest, options.seed, options.snapshot_bytes);
        present->played.observe(watcher);
        owed = 0;
        record([&](recorder& to) { to.begin(present->played); });
        tell([](auto& listener, auto& played) { listener.restarted(played); });
    }

    /// Applies the present tick's commands until `count` of them have taken effect.
    void catch_up_commands(std::size_t count = SIZE_MAX) {
        const auto due = present->inputs.commands_at(present->played.now());
        for (; present->applied < std::min(count, due.size()); ++present->applied) {
            const command& given = due[present->applied].given;
            present->played.apply(given);
            record([&](recorder& to) {
                if (to.awaits(present->played.now(), present->applied)) {
                    to.add_command(given);
                }
            });
        }
    }

    /// A bot whose tree does not load leaves the last good one playing, or else the level's script.
    void start_bot() {
        present->bot_started = true;
        try {
            present->bot = options.make_driver(present->played);
        } catch (const json::load_error& error) {
            problems.add(error.problems());
        }
    }

    step_input live_input() {
        if (!options.make_driver) {
            return held;
        }
        if (!present->bot_started) {
            start_bot();
        }
        return present->bot ? step_input(present->bot->decide(present->played)) : std::nullopt;
    }

    void step(bool seeking) {
        match& played = present->played;
        if (played.over() || (present->shows_recording() && played.now() == present->inputs.end())) {
            return;
        }
        catch_up_commands();
        const tick from = played.now();
        if (from == present->inputs.end()) {
            present->inputs.add_step(live_input());
        }
        if (held && !seeking) {
            held->pressed = level::button::none;
        }
        const step_input input = present->inputs.input_at(from);
        present->step(input);
        record([&](recorder& to) {
            if (to.awaits(from, present->applied)) {
                to.add_step(played, input);
            }
        });
        present->applied = 0;
        present->note_step(options.history_ticks);
        paused = paused || present->at_end_of_recording();
        tell([&](auto& listener, auto& stepped) { listener.stepped(stepped, seeking); });
    }

    /// Plays again, as this build does, what has been shown as it was recorded.
    void leave_recording() {
        if (!present->shows_recording()) {
            return;
        }
        match& played = present->played;
        const tick target = played.now();
        present->happened.reset();
        present->snapshots.drop_after(*present->divergence - 1);
        played.restore(*present->snapshots.leading_to(target).saved);
        present->applied = 0;
        tell([](auto& listener, auto& restored) { listener.jumped(restored); });
        tell([](auto& listener, auto& restored) { listener.future_changed(restored); });
        while (played.now() < target && !played.over()) {
            step(true);
        }
    }

    /// What was simulated after this point no longer holds.
    void branch() {
        const match& played = present->played;
        present->snapshots.drop_after(played.now());
        present->bot_started = false;
        present->checks.clear();
        present->happened.reset();
        record([&](recorder& to) {
            if (!to.awaits(played.now(), present->applied)) {
                to.rewind(played, present->applied);
            }
        });
        tell([](auto& listener, auto& changed) { listener.future_changed(changed); });
    }

    bool apply(const command& given) {
        leave_recording();
        catch_up_commands();
        const tick now = present->played.now();
        if (!present->played.apply(given)) {
            return false;
        }
        if (now < present->inputs.end()) {
            present->begin_comparison();
            branch();
        }
        if (std::holds_alternative<reload>(given)) {
            present->inputs.drop_reloads_after(now);
            ++reload_count;
        }
        present->inputs.add_command(now, given);
        ++present->applied;
        record([&](recorder& to) { to.add_command(given); });
        return true;
    }

    void use_latest() {
        if (present->played.loaded() != latest) {
            apply(reload{latest});
        }
    }

    bool load(const level_source& source) {
        problems = {};
        present->bot_started = false;
        shared_content loaded = load_content(source, files, problems);
        if (!loaded) {
            return false;
        }
        const bool same_level = is_same_level(*loaded, *latest);
        if (loaded->files != latest->files || source.extra_types != latest->source.extra_types) {
            latest = std::move(loaded);
        }
        if (same_level) {
            use_latest();
        } else {
            ++reload_count;
            restart();
        }
        return true;
    }

    session_options options;
    json::live_files files;
    shared_content latest;
    json::diagnostics problems;
    std::size_t reload_count = 0;
    bool from_recording = false;
    std::unique_ptr<playthrough> present;

    std::optional<recorder> tape;
    std::string recording_error;
    std::vector<session_listener*> listeners;
    ai::observer* watcher = nullptr;

    step_input held;
    bool paused = false;
    double speed = 1;
    /// The steps that the clock has moved on by and the match has not.
    double owed = 0;
    double since_poll = 0;
};

session::session(shared_content loaded, session_options options)
    : parts_(std::make_unique<parts>(std::move(loaded), std::move(options))) {}

session::session(recorded_match recorded, session_options options) {
    options.seed = recorded.seed;
    parts_ = std::make_unique<parts>(std::move(recorded.loaded), std::move(options));
    for (const timed_command& each : recorded.played.commands()) {
        if (const auto* reloaded = std::get_if<reload>(&each.given)) {
            parts_->latest = reloaded->edited;
        }
    }
    parts_->files = json::live_files(parts_->latest->files);
    parts_->present->inputs = std::move(recorded.played);
    parts_->present->checks = std::move(recorded.checks);
    parts_->present->failures = std::move(recorded.failures);
    parts_->present->happened = std::move(recorded.happened);
    parts_->present->is_replay = true;
    parts_->from_recording = true;
}

session::~session() = default;

const match& session::current() const {
    return parts_->present->played;
}

void session::advance(double real_seconds) {
    parts& self = *parts_;
    self.since_poll += real_seconds;
    if (self.options.watch_files && self.since_poll >= poll_seconds) {
        self.since_poll = 0;
        if (self.files.poll()) {
            self.load(self.latest->source);
        }
    }
    if (self.present->compared) {
        self.present->compared->work();
    }
    if (self.paused) {
        return;
    }
    self.owed += std::clamp(real_seconds, 0.0, longest_frame) * self.speed * world::ticks_per_second;
    for (; self.owed >= 1; --self.owed) {
        if (!self.paused) {
            self.step(false);
        }
    }
}

float session::blend() const {
    return parts_->paused || current().over() ? 1.0F : static_cast<float>(parts_->owed);
}

void session::step() {
    parts_->step(false);
}

bool session::paused() const {
    return parts_->paused;
}

void session::set_paused(bool paused) {
    parts_->paused = paused;
}

double session::speed() const {
    return parts_->speed;
}

void session::set_speed(double speed) {
    parts_->speed = std::clamp(speed, 0.0, fastest_speed);
}

void session::set_input(const step_input& input) {
    const level::button waiting = parts_->held ? parts_->held->pressed : level::button::none;
    parts_->held = input;
    if (input && input->pressed == level::button::none) {
        parts_->held->pressed = waiting;
    }
}

bool session::bot_plays() const {
    return static_cast<bool>(parts_->options.make_driver);
}

tick session::first_tick() const {
    return parts_->present->snapshots.first_tick();
}

tick session::last_tick() const {
    return inputs().end();
}

void session::seek(tick target, tick warm_up) {
    playthrough& present = *parts_->present;
    target = std::clamp(target, first_tick(), last_tick());
    // Commands belong to the step that follows them. Only at the end of history is there no such step.
    const std::size_t commands = target == last_tick() ? SIZE_MAX : target == now() ? present.applied : 0;
    const snapshot_store::entry& start = present.snapshots.leading_to(target - warm_up);
    if (now() > target - warm_up || now() < start.at) {
        present.played.restore(*start.saved);
        present.applied = 0;
        parts_->tell([](auto& listener, auto& played) { listener.jumped(played); });
    }
    while (now() < target && !present.played.over()) {
        parts_->step(true);
    }
    parts_->catch_up_commands(commands);
}

void session::take_control() {
    playthrough& present = *parts_->present;
    parts_->leave_recording();
    if (replaying()) {
        present.begin_comparison();
    }
    parts_->options.make_driver = nullptr;
    present.inputs.cut(now(), present.applied);
    parts_->branch();
    parts_->use_latest();
}

const timeline& session::inputs() const {
    return parts_->present->inputs;
}

std::size_t session::history_bytes() const {
    return inputs().bytes() + parts_->present->snapshots.bytes();
}

bool session::apply(const command& given) {
    const auto* spawned = std::get_if<spawn>(&given);
    if (spawned != nullptr && !type_named(current().level(), spawned->type)) {
        level_source source = latest()->source;
        if (!type_named(latest()->level, spawned->type)) {
            source.extra_types.push_back(spawned->type);
        }
        if (!parts_->load(source)) {
            return false;
        }
    }
    return parts_->apply(given);
}

void session::restart() {
    parts_->restart();
}

void session::open(shared_content loaded) {
    parts_->files = json::live_files(loaded->files);
    parts_->watch_bot();
    parts_->latest = std::move(loaded);
    parts_->problems = {};
    parts_->from_recording = false;
    parts_->restart();
}

bool session::reload_files() {
    parts_->files.refresh();
    return parts_->load(latest()->source);
}

bool session::edit_file(const std::filesystem::path& file, std::string text) {
    parts_->files.edit(file, std::move(text));
    return parts_->load(latest()->source);
}

bool session::discard_edit(const std::filesystem::path& file) {
    parts_->files.discard_edit(file);
    return parts_->load(latest()->source);
}

const shared_content& session::latest() const {
    return parts_->latest;
}

const json::diagnostics& session::problems() const {
    return parts_->problems;
}

std::size_t session::reload_count() const {
    return parts_->reload_count;
}

bool session::is_replay() const {
    return parts_->from_recording;
}

const std::vector<failed_expectation>& session::failures() const {
    return parts_->present->failures;
}

std::optional<tick> session::divergence() const {
    return parts_->present->divergence;
}

const transcript* session::as_recorded() const {
    return parts_->present->shows_recording() ? &*parts_->present->happened : nullptr;
}

const comparison* session::compared() const {
    return parts_->present->compared.get();
}

void session::stop_comparing() {
    parts_->present->compared.reset();
}

const std::string& session::recording_error() const {
    return parts_->recording_error;
}

void session::add_listener(session_listener& added) {
    parts_->listeners.push_back(&added);
}

void session::remove_listener(session_listener& removed) {
    std::erase(parts_->listeners, &removed);
}

void session::observe(ai::observer* watcher) {
    parts_->watcher = watcher;
    parts_->present->played.observe(watcher);
}

} // namespace vigil::match
