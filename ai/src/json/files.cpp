#include <vigil/json/files.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>

namespace vigil::json {
namespace {

namespace fs = std::filesystem;

class descriptor {
public:
    explicit descriptor(int number) : number_(number) {}
    descriptor(const descriptor&) = delete;
    descriptor& operator=(const descriptor&) = delete;
    ~descriptor() {
        if (number_ >= 0) {
            close(number_);
        }
    }
    int get() const { return number_; }

private:
    int number_;
};

file_error system_failure(const fs::path& file, const std::string& action, int code = errno) {
    return {file, "cannot be " + action + " (" + std::generic_category().message(code) + ")"};
}

file_error too_large(const fs::path& file) {
    return {file, "is larger than the limit of 64 MiB for a file"};
}

class disk_files final : public file_source {
public:
    std::string read(const fs::path& file) override {
        const descriptor in(open(file.c_str(), O_RDONLY | O_CLOEXEC));
        struct stat status{};
        if (in.get() < 0 || fstat(in.get(), &status) != 0) {
            throw system_failure(file, "read");
        }
        if (static_cast<std::size_t>(status.st_size) > max_file_bytes) {
            throw too_large(file);
        }
        std::string bytes;
        bytes.reserve(static_cast<std::size_t>(status.st_size));
        std::array<char, 65536> block;
        while (const ssize_t count = ::read(in.get(), block.data(), block.size())) {
            if (count < 0 && errno != EINTR) {
                throw system_failure(file, "read");
            }
            const auto size = static_cast<std::size_t>(std::max<ssize_t>(count, 0));
            // A pipe does not tell its size beforehand.
            if (bytes.size() + size > max_file_bytes) {
                throw too_large(file);
            }
            bytes.append(block.data(), size);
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

file_source& disk() {
    static disk_files files;
    return files;
}

void memory_files::put(const fs::path& file, std::string text) {
    texts_[file.lexically_normal()] = std::move(text);
}

std::string memory_files::read(const fs::path& file) {
    const fs::path key = file.lexically_normal();
    if (const auto held = texts_.find(key); held != texts_.end()) {
        return held->second;
    }
    try {
        if (fallback_ == nullptr) {
            throw system_failure(file, "read", ENOENT);
        }
        std::string text = fallback_->read(file);
        return texts_[key] = std::move(text);
    } catch (const file_error&) {
        note_missing(key);
        throw;
    }
}

bool memory_files::exists(const fs::path& file) {
    // Fetching it means that a load from `texts()` alone gets the same answer.
    try {
        if (!texts_.contains(file.lexically_normal())) {
            read(file);
        }
        return true;
    } catch (const file_error&) {
        return fallback_ != nullptr && fallback_->exists(file);
    }
}

std::vector<fs::path> memory_files::list(const fs::path& folder) {
    std::vector<fs::path> files = fallback_ != nullptr ? fallback_->list(folder) : std::vector<fs::path>{};
    for (const auto& [file, text] : texts_) {
        const fs::path inside = folder / file.filename();
        if (inside.lexically_normal() == file) {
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

fs::path beside(const fs::path& file, std::string_view written) {
    std::string relative(written);
    std::replace(relative.begin(), relative.end(), '\\', '/');
    return (file.parent_path() / relative).lexically_normal();
}

} // namespace vigil::json
