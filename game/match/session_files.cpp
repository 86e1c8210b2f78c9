#include "game/match/bot/bot.hpp"
#include "game/match/session.hpp"

#include <utility>

// How a session keeps up with its level's files.
namespace vigil::match {

void session::watch(const json::file_texts& texts) {
    files_ = json::live_files(texts);
    if (options_.make_driver) {
        files_.watch(bot_tree_file());
    }
}

void session::poll_files(double real_seconds) {
    constexpr double poll_seconds = 0.1;
    since_poll_ += real_seconds;
    if (options_.watch_files && since_poll_ >= poll_seconds) {
        since_poll_ = 0;
        if (files_.poll()) {
            load(latest_->source);
        }
    }
}

void session::open(shared_content loaded) {
    watch(loaded->files);
    latest_ = std::move(loaded);
    problems_ = {};
    from_recording_ = false;
    restart();
}

bool session::reload_files() {
    files_.refresh();
    return load(latest_->source);
}

bool session::edit_file(const std::filesystem::path& file, std::string text) {
    files_.edit(file, std::move(text));
    return load(latest_->source);
}

bool session::discard_edit(const std::filesystem::path& file) {
    files_.discard_edit(file);
    return load(latest_->source);
}

bool session::load_type(const std::string& name) {
    if (type_named(current().level(), name)) {
        return true;
    }
    level_source source = latest_->source;
    if (!type_named(latest_->level, name)) {
        source.extra_types.push_back(name);
    }
    return load(source);
}

bool session::load(const level_source& source) {
    problems_ = {};
    present_->bot_started = false;
    shared_content loaded = load_content(source, files_, problems_, latest_.get());
    if (!loaded) {
        return false;
    }
    const bool same_level = is_same_level(*loaded, *latest_);
    if (loaded->files != latest_->files || source.extra_types != latest_->source.extra_types) {
        latest_ = std::move(loaded);
    }
    if (same_level) {
        use_latest();
    } else {
        ++reload_count_;
        restart();
    }
    return true;
}

void session::use_latest() {
    if (present_->played.loaded() != latest_) {
        add_command(reload{latest_});
    }
}

} // namespace vigil::match
