#include <vigil/json/save.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool write_all(int out, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(out, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    }
    return true;
}

} // namespace

void write_atomically(const fs::path& file, std::string_view bytes) {
    struct stat old{};
    const bool replacing = stat(file.c_str(), &old) == 0;
    if (replacing && !S_ISREG(old.st_mode)) {
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        const descriptor out(open(file.c_str(), O_WRONLY | O_CLOEXEC));
        if (out.get() < 0 || !write_all(out.get(), bytes)) {
            throw system_failure(file, "written");
        }
        return;
    }
    // Renaming would get round a read-only file's protection.
    if (replacing && access(file.c_str(), W_OK) != 0) {
        throw system_failure(file, "written");
    }
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(file, error), error);
    if (!error) {
        fs::create_directories(target.parent_path(), error);
    }
    if (error) {
        throw system_failure(file, "written", error.value());
    }

    const fs::path draft =
        target.parent_path() / (".vigil-" + std::to_string(std::random_device{}()) + ".tmp");
    const descriptor out(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (out.get() < 0) {
        throw system_failure(file, "written");
    }
    if (replacing) {
        // Some file systems have no permissions to keep, which is no reason to lose the save.
        fchmod(out.get(), old.st_mode & 07777U);
    }
    if (!write_all(out.get(), bytes) || fsync(out.get()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(draft.c_str());
        throw system_failure(file, "written", cause);
    }
}

} // namespace vigil::json
