#include <vigil/json/files.hpp>
#include <vigil/portable.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <utility>

namespace vigil::json {
namespace {

namespace fs = std::filesystem;

std::string unreadable(int code = errno) {
    return "cannot be read (" + std::generic_category().message(code) + ")";
}

std::string read_or_fail(file_source& files, const fs::path& file) {
    std::string cause;
    std::optional<std::string> bytes = files.try_read(file, cause);
    if (!bytes) {
        fail<file_error>(file, cause);
    }
    return std::move(*bytes);
}

class disk_files final : public file_source {
public:
    std::string read(const fs::path& file) override { return read_or_fail(*this, file); }

    std::optional<std::string> try_read(const fs::path& file, std::string& cause) override {
        const auto refuse = [&](std::string why) {
            cause = std::move(why);
            return std::nullopt;
        };
        constexpr const char* too_large = "is larger than the limit of 64 MiB for a file";
        std::error_code unknown;
        if (fs::is_directory(file, unknown)) {
            return refuse(unreadable(EISDIR));
        }
        std::ifstream in(file, std::ios::binary);
        if (!in) {
            return refuse(unreadable());
        }
        // A pipe does not tell its size beforehand.
        const std::uintmax_t size = fs::file_size(file, unknown);
        if (!unknown && size > max_file_bytes) {
            return refuse(too_large);
        }
        std::string bytes;
        std::array<char, 16384> block;
        while (in && bytes.size() <= max_file_bytes) {
            in.read(block.data(), block.size());
            bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
        }
        if (in.bad()) {
            return refuse(unreadable());
        }
        if (bytes.size() > max_file_bytes) {
            return refuse(too_large);
        }
        return bytes;
    }

    bool exists(const fs::path& file) override {
        std::error_code ignored;
        return fs::exists(file, ignored) && !fs::is_directory(file, ignored);
    }

    std::vector<fs::path> list(const fs::path& folder) override {
        std::vector<fs::path> files;
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
            if (entry.is_regular_file(ignored)) {
                files.push_back(folder / entry.path().filename());
            }
        }
        std::sort(files.begin(), files.end());
        return files;
    }
};

} // namespace

std::optional<std::string> file_source::try_read(const fs::path& file, std::string& cause) {
#if VIGIL_EXCEPTIONS
    try {
        return read(file);
    } catch (const file_error& error) {
        cause = error.cause();
    }
#else
    if (exists(file)) {
        return read(file);
    }
    cause = unreadable(ENOENT);
#endif
    return std::nullopt;
}

file_source& disk() {
    static disk_files files;
    return files;
}

void memory_files::put(const fs::path& file, std::string text) {
    texts_[normal_path(file)] = std::move(text);
}

std::string memory_files::read(const fs::path& file) {
    return read_or_fail(*this, file);
}

std::optional<std::string> memory_files::try_read(const fs::path& file, std::string& cause) {
    const fs::path key = normal_path(file);
    if (const auto held = texts_.find(key); held != texts_.end()) {
        return held->second;
    }
    if (fallback_ == nullptr) {
        cause = unreadable(ENOENT);
    } else if (std::optional<std::string> text = fallback_->try_read(file, cause)) {
        return texts_[key] = std::move(*text);
    }
    note_missing(key);
    return std::nullopt;
}

bool memory_files::exists(const fs::path& file) {
    // Fetching it means that a load from `texts()` alone gets the same answer.
    std::string cause;
    return texts_.contains(normal_path(file)) || try_read(file, cause) ||
           (fallback_ != nullptr && fallback_->exists(file));
}

std::vector<fs::path> memory_files::list(const fs::path& folder) {
    std::vector<fs::path> files = fallback_ != nullptr ? fallback_->list(folder) : std::vector<fs::path>{};
    for (const auto& [file, text] : texts_) {
        const fs::path inside = folder / file.filename();
        if (normal_path(inside) == file) {
            files.push_back(inside);
        }
    }
    std::sort(files.begin(), files.end());
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

void memory_files::note_missing(const fs::path& file) {
    const auto position = std::lower_bound(missing_.begin(), missing_.end(), file);
    if (position == missing_.end() || *position != file) {
        missing_.insert(position, file);
    }
}

fs::path normal_path(const fs::path& file) {
    // The part up to the last `..` that leaves a link stays as it is written.
    fs::path kept;
    fs::path rest;
    for (const fs::path& part : file) {
        std::error_code missing;
        if (part == ".." && fs::is_symlink(kept / (rest / "x").lexically_normal().parent_path(), missing)) {
            kept /= std::exchange(rest, {}).lexically_normal() / part;
        } else {
            rest /= part;
        }
    }
    return rest.empty() ? kept : kept / rest.lexically_normal();
}

fs::path beside(const fs::path& file, std::string_view written) {
    std::string relative(written);
    std::replace(relative.begin(), relative.end(), '\\', '/');
    return normal_path(file.parent_path() / relative);
}

} // namespace vigil::json
