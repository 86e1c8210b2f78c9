#include "game/match/live_files.hpp"

#include <sys/stat.h>

#include <functional>

namespace vigil::match {
namespace {

std::optional<std::size_t> hash_on_disk(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) {
        return std::nullopt;
    }
    try {
        return std::hash<std::string>()(json::disk().read(file));
    } catch (const json::file_error&) {
        // The load that follows reports it.
        return std::nullopt;
    }
}

} // namespace

live_files::live_files(const json::file_texts& texts) {
    for (const auto& [file, text] : texts) {
        edit(file, text);
    }
}

live_files::stamp live_files::stamp_of(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) {
        return {};
    }
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec};
}

void live_files::watch(const std::filesystem::path& file) {
    watched_[file.lexically_normal()] = {stamp_of(file), false, hash_on_disk(file)};
}

void live_files::edit(const std::filesystem::path& file, std::string text) {
    texts_[file.lexically_normal()] = std::move(text);
    watch(file);
}

void live_files::discard_edit(const std::filesystem::path& file) {
    texts_.erase(file.lexically_normal());
}

bool live_files::take_in(const std::filesystem::path& file, watched& entry) {
    entry.unsettled = false;
    const auto found = hash_on_disk(file);
    if (found == entry.on_disk) {
        return false;
    }
    entry.on_disk = found;
    texts_.erase(file);
    return true;
}

bool live_files::poll() {
    bool changed = false;
    for (auto& [file, entry] : watched_) {
        if (const stamp found = stamp_of(file); found != entry.seen) {
            entry.seen = found;
            entry.unsettled = true;
        } else if (entry.unsettled && take_in(file, entry)) {
            changed = true;
        }
    }
    return changed;
}

void live_files::refresh() {
    for (auto& [file, entry] : watched_) {
        take_in(file, entry);
    }
}

shared_content live_files::load(const level_source& source, json::diagnostics& problems) {
    json::memory_files files(json::disk());
    for (const auto& [file, text] : texts_) {
        files.put(file, text);
    }
    shared_content loaded = load_content(source, files, problems);
    // An empty stamp makes the next poll look again, in case the file changed while it was being loaded.
    for (const auto& [file, text] : files.texts()) {
        if (texts_.try_emplace(file, text).second) {
            watched_[file] = {.on_disk = std::hash<std::string>()(text)};
        }
    }
    for (const auto& file : files.missing()) {
        watched_.try_emplace(file.lexically_normal());
    }
    return loaded;
}

} // namespace vigil::match
