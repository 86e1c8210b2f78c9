#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace vigil::json {

inline constexpr std::size_t max_file_bytes = std::size_t{64} << 20;

/// A file that cannot be read or written. Its message is the path and then the cause.
class file_error : public std::runtime_error {
public:
    file_error(const std::filesystem::path& file, const std::string& cause)
        : runtime_error(file.string() + ": " + cause), cause_(cause) {}
    const std::string& cause() const { return cause_; }

private:
    std::string cause_;
};

/// Where loaders get their files.
class file_source {
public:
    virtual ~file_source() = default;

    /// The file's bytes. Throws `file_error`.
    virtual std::string read(const std::filesystem::path& file) = 0;
    /// As `read`, but it gives nothing and says why. Loaders call this, so in a build with no exceptions a
    /// source whose `read` can fail for a file that exists should override it.
    virtual std::optional<std::string> try_read(const std::filesystem::path& file, std::string& cause);
    virtual bool exists(const std::filesystem::path& file) = 0;
    /// The files directly inside a folder, sorted; none if it is missing.
    virtual std::vector<std::filesystem::path> list(const std::filesystem::path& folder) = 0;
};

/// The real files, up to `max_file_bytes` each. Any thread may use it.
file_source& disk();

/// Texts by their `normal_path`.
using file_texts = std::map<std::filesystem::path, std::string>;

/// Files held in memory, such as those inside a recording. With a `fallback` it fetches any other file from
/// there and keeps it, so `texts()` is all that a load has read: the files to embed, or to watch.
class memory_files final : public file_source {
public:
    explicit memory_files(file_texts texts = {}) : texts_(std::move(texts)) {}
    explicit memory_files(file_source& fallback) : fallback_(&fallback) {}

    void put(const std::filesystem::path& file, std::string text);
    const file_texts& texts() const { return texts_; }
    /// Files that were asked for and could not be had. Watch these too: one may appear.
    const std::vector<std::filesystem::path>& missing() const { return missing_; }

    std::string read(const std::filesystem::path& file) override;
    std::optional<std::string> try_read(const std::filesystem::path& file, std::string& cause) override;
    bool exists(const std::filesystem::path& file) override;
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder) override;

private:
    void note_missing(const std::filesystem::path& file);

    file_texts texts_;
    std::vector<std::filesystem::path> missing_;
    file_source* fallback_ = nullptr;
};

/// The path without `.` and `..`, except that `..` after a symbolic link stays: it leads somewhere else.
std::filesystem::path normal_path(const std::filesystem::path& file);

/// What a path written inside `file` means: it is relative to that file's folder. A backslash is a slash.
std::filesystem::path beside(const std::filesystem::path& file, std::string_view written);

} // namespace vigil::json
