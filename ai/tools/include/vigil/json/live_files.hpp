#pragma once

#include <vigil/json/files.hpp>

#include <cstdint>
#include <optional>

namespace vigil::json {

/// The files of something that is running. Each keeps the text that it was given, from disk, an editor or a
/// recording, until the file of that name changes on disk. Every file that is asked for is watched, found or
/// not.
///
/// It goes by names and not by open files, so an editor that saves by renaming is no special case.
class live_files final : public file_source {
public:
    explicit live_files(const file_texts& texts = {});

    /// For a file that no load asks for.
    void watch(const std::filesystem::path& file);
    void edit(const std::filesystem::path& file, std::string text);
    void discard_edit(const std::filesystem::path& file);

    /// Whether a file has changed and then lain still since the call before, and so is not half written.
    bool poll();
    /// Takes in every change at once, and says whether there was one.
    bool refresh();

    std::string read(const std::filesystem::path& file) override;
    bool exists(const std::filesystem::path& file) override;
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) override;

private:
    /// Tells versions of a file apart. Some systems keep times to the second only, so a small file is read.
    struct stamp {
        std::uintmax_t size = 0;
        std::filesystem::file_time_type written;
        std::optional<std::size_t> hash;

        friend bool operator==(const stamp&, const stamp&) = default;
    };

    struct watched {
        stamp seen;
        bool unsettled = false;
        /// A hash of what was last on disk.
        std::optional<std::size_t> on_disk;
    };

    static stamp stamp_of(const std::filesystem::path& file);
    bool take_in(const std::filesystem::path& file, watched& entry);

    file_texts texts_;
    std::map<std::filesystem::path, watched> watched_;
};

} // namespace vigil::json
