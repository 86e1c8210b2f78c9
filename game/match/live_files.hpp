#pragma once

#include "game/match/content.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace vigil::match {

/// The files of a level in play. Each keeps the text that it was given, from disk, an editor or a recording,
/// until the file of that name changes on disk.
///
/// It goes by names and not by open files, so an editor that saves by renaming is no special case.
class live_files {
public:
    explicit live_files(const json::file_texts& texts);

    /// For a file that `load` does not ask for.
    void watch(const std::filesystem::path& file);
    void edit(const std::filesystem::path& file, std::string text);
    void discard_edit(const std::filesystem::path& file);

    /// Whether a file has changed and then lain still since the call before, and so is not half written.
    bool poll();
    /// Takes in every change at once.
    void refresh();

    /// Also starts to watch every file that the load asks for, found or not.
    shared_content load(const level_source& source, json::diagnostics& problems);

private:
    /// Tells versions of a file apart without reading it. All zero when there is no such file.
    using stamp = std::array<std::int64_t, 4>;

    struct watched {
        stamp seen{};
        bool unsettled = false;
        /// A hash of what was last on disk.
        std::optional<std::size_t> on_disk;
    };

    static stamp stamp_of(const std::filesystem::path& file);
    bool take_in(const std::filesystem::path& file, watched& entry);

    json::file_texts texts_;
    std::map<std::filesystem::path, watched> watched_;
};

} // namespace vigil::match
