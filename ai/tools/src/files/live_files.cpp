#include <vigil/json/live_files.hpp>

#include <functional>

namespace vigil::json {
namespace {

constexpr std::uintmax_t small_file_bytes = 256 << 10;

std::optional<std::size_t> hash_on_disk(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) {
        return std::nullopt;
    }
    try {
        return std::hash<std::string>()(disk().read(file));
    } catch (const file_error&) {
        // The load that follows reports it.
        return std::nullopt;
    }
}

} // namespace

live_files::live_files(const file_texts& texts) {
    for (const auto& [file, text] : texts) {
        edit(file, text);
    }
}

live_files::stamp live_files::stamp_of(const std::filesystem::path& file) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(file, missing);
    return {size, std::filesystem::last_write_time(file, missing),
            size <= small_file_bytes ? hash_on_disk(file) : std::nullopt};
}

void live_files::watch(const std::filesystem::path& file) {
    watched_[normal_path(file)] = {stamp_of(file), false, hash_on_disk(file)};
}

void live_files::edit(const std::filesystem::path& file, std::string text) {
    texts_[normal_path(file)] = std::move(text);
    watch(file);
}

void live_files::discard_edit(const std::filesystem::path& file) {
    texts_.erase(normal_path(file));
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

bool live_files::refresh() {
    bool changed = false;
    for (auto& [file, entry] : watched_) {
        changed = take_in(file, entry) || changed;
    }
    return changed;
}

std::string live_files::read(const std::filesystem::path& file) {
    const std::filesystem::path key = normal_path(file);
    if (const auto held = texts_.find(key); held != texts_.end()) {
        return held->second;
    }
    watched_.try_emplace(key);
    std::string text = disk().read(file);
    // An empty stamp makes the next poll look again, in case the file changed while it was being read.
    watched_[key] = {.on_disk = std::hash<std::string>()(text)};
    return texts_[key] = std::move(text);
}

bool live_files::exists(const std::filesystem::path& file) {
    try {
        read(file);
        return true;
    } catch (const file_error&) {
        return disk().exists(file);
    }
}

std::vector<std::filesystem::path> live_files::list(const std::filesystem::path& folder) {
    memory_files both(disk());
    for (const auto& [file, text] : texts_) {
        both.put(file, {});
    }
    return both.list(folder);
}

} // namespace vigil::json
