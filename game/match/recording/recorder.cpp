#include "game/match/recording/recording.hpp"

#include "game/match/event_log.hpp"
#include "game/match/output_file.hpp"
#include "game/match/recording/recording_format.hpp"
#include "game/world/hasher.hpp"

#include <vigil/json/write.hpp>

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace vigil::match {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& file) {
    throw json::file_error(file, "cannot write the recording: " + std::generic_category().message(errno));
}

json::value input_change_of(std::size_t offset, const step_input& input, const step_input& before) {
    json::array change{offset};
    if (input) {
        const input_numbers numbers = numbers_of(*input);
        const input_numbers earlier = numbers_of(before.value_or(player_input{}));
        std::size_t count = numbers.size();
        while (count > 1 && numbers[count - 1] == earlier[count - 1]) {
            --count;
        }
        change.insert(change.end(), numbers.begin(), numbers.begin() + count);
    }
    return change;
}

} // namespace

std::uint8_t check_of(const world::state& current) {
    world::hasher sum;
    // With the tick in it, a difference that slips through one check meets a fresh one on the next tick.
    sum.add(current.now, current.result);
    for (const world::actor& each : current.actors) {
        sum.add(each.position, each.facing, each.health);
    }
    return static_cast<std::uint8_t>(sum.value() >> 56U);
}

recorder::recorder(const std::filesystem::path& file)
    : file_(file), out_(json::open_output(file, outputs::recording)) {
    write_line(json::object{{"recording", "vigil"}, {"format", recording_format}});
}

recorder::~recorder() {
    try {
        finish();
    } catch (const json::file_error&) { // NOLINT(bugprone-empty-catch): who wants to know calls `finish`.
    }
}

void recorder::write_line(const json::value& line) {
    if (!(*out_ << json::to_compact(line) << '\n' << std::flush)) {
        fail_to_write(file_);
    }
}

void recorder::write_steps() {
    if (!checks_.empty()) {
        json::value line =
            json::object{{"inputs", std::exchange(inputs_, {})}, {"checks", std::exchange(checks_, {})}};
        happened_.flush(line);
        write_line(line);
    }
}

void recorder::add_content(json::value& line, const content& loaded) {
    const level_source& source = loaded.source;
    line.set("level", source.file.generic_string());
    line.set("is_scenario", source.is_scenario);
    line.set("assets", source.assets.generic_string());
    line.set("extra_types", json::array(source.extra_types.begin(), source.extra_types.end()));
    json::array changed;
    for (const auto& [file, text] : loaded.files) {
        if (std::string& held = files_[file]; held != text) {
            held = text;
            // Without its comments and spacing a file is smaller, and is sure to be valid UTF-8.
            changed.emplace_back(
                json::array{file.generic_string(), json::to_compact(json::parse_or_throw(text))});
        }
    }
    line.set("files", std::move(changed));
}

void recorder::begin(const match& played) {
    write_steps();
    json::value line = json::object{{"seed", std::to_string(played.seed())}};
    add_content(line, *played.loaded());
    write_line(line);
    happened_.start(played);
    reached_ = 0;
    commands_ = 0;
}

void recorder::add_step(const match& played, const step_input& input) {
    // Each line starts from no input, so that it stands alone.
    const step_input before = checks_.empty() ? std::nullopt : last_input_;
    if (input != before) {
        inputs_.push_back(input_change_of(checks_.size() / digits_per_check, input, before));
    }
    last_input_ = input;
    checks_ += fmt::format("{:02x}", check_of(played.state()));
    happened_.add_step(played);
    has_ending_ = false;
    reached_ = played.now();
    commands_ = 0;
    if (checks_.size() == digits_per_check * world::ticks_per_second) {
        write_steps();
    }
    if (played.over()) {
        add_ending(played);
    }
}

void recorder::add_ending(const match& played) {
    if (!std::exchange(has_ending_, true)) {
        write_steps();
        const json::value logged = end_line(played);
        write_line(json::object{{"outcome", logged["outcome"]}, {"hash", logged["hash"]}});
    }
}

void recorder::add_failure(const failed_expectation& failed) {
    write_line(json::object{{"expected", failed.expected},
                            {"found", failed.found},
                            {"tick", failed.when},
                            {"who", index_of(failed.who)}});
}

void recorder::add_command(const command& given) {
    write_steps();
    json::value line = to_json(given);
    if (const auto* reloaded = std::get_if<reload>(&given)) {
        add_content(line, *reloaded->edited);
    }
    write_line(line);
    happened_.forget_branches();
    ++commands_;
}

void recorder::rewind(const match& played, std::size_t commands_kept) {
    write_steps();
    write_line(json::object{{"rewind", played.now()}, {"commands_kept", commands_kept}});
    reached_ = played.now();
    commands_ = commands_kept;
    happened_.start(played);
}

void recorder::finish() {
    if (out_) {
        write_steps();
        write_line(json::object{{"finished", true}});
        out_.reset();
    }
}

} // namespace vigil::match
