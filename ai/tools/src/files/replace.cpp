#include "files/replace.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace vigil::json::detail {
namespace {

namespace fs = std::filesystem;

using open_file = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

bool write_all(const open_file& out, std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), out.get()) == bytes.size() &&
           std::fflush(out.get()) == 0;
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

} // namespace

#ifdef _WIN32

std::error_code replace_file(const fs::path& target, const fs::path& draft, std::string_view bytes) {
    open_file out(_wfopen(draft.c_str(), L"wb"));
    if (!out || !write_all(out, bytes) || _commit(_fileno(out.get())) != 0) {
        return last_error();
    }
    out.reset();
    const bool done = fs::exists(target) ? ReplaceFileW(target.c_str(), draft.c_str(), nullptr,
                                                        REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr)
                                         : MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_WRITE_THROUGH);
    return done ? std::error_code{}
                : std::error_code(static_cast<int>(GetLastError()), std::system_category());
}

bool is_writable(const fs::path& existing) {
    // Only opening a file asks its access list. On a folder, these rights mean adding a file.
    const HANDLE opened =
        CreateFileW(existing.c_str(), FILE_WRITE_DATA, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return opened != INVALID_HANDLE_VALUE && CloseHandle(opened) != 0;
}

#else

std::error_code replace_file(const fs::path& target, const fs::path& draft, std::string_view bytes) {
    const open_file out(std::fopen(draft.c_str(), "wbx"));
    if (!out) {
        return last_error();
    }
    bool keeps_owner = true;
    if (struct stat old{}; stat(target.c_str(), &old) == 0) {
        keeps_owner = fchown(fileno(out.get()), old.st_uid, old.st_gid) == 0;
        // Some file systems have no permissions to keep, which is no reason to lose the save.
        fchmod(fileno(out.get()), old.st_mode & 07777U);
    }
    if (!write_all(out, bytes) || fsync(fileno(out.get())) != 0) {
        return last_error();
    }
    if (keeps_owner) {
        return std::rename(draft.c_str(), target.c_str()) == 0 ? std::error_code{} : last_error();
    }
    // Only root may give a file away, so another's is overwritten, now that the draft has shown there is
    // room.
    std::remove(draft.c_str());
    const open_file theirs(std::fopen(target.c_str(), "r+b"));
    const bool done = theirs && write_all(theirs, bytes) &&
                      ftruncate(fileno(theirs.get()), static_cast<off_t>(bytes.size())) == 0;
    return done ? std::error_code{} : last_error();
}

bool is_writable(const fs::path& existing) {
    return access(existing.c_str(), W_OK) == 0;
}

#endif

} // namespace vigil::json::detail
