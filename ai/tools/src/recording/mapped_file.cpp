#include "recording/mapped_file.hpp"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>

namespace vigil::ai::vtrace {

#ifdef _WIN32

mapped_file::mapped_file(const std::filesystem::path& file)
    : handle_(reinterpret_cast<std::intptr_t>(CreateFileW(
          file.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
          nullptr, OPEN_EXISTING, 0, nullptr))) {}

mapped_file::~mapped_file() {
    unmap();
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

std::error_code mapped_file::grow(std::size_t size) {
    const auto file = reinterpret_cast<HANDLE>(handle_);
    const ULARGE_INTEGER length{.QuadPart = size};
    // With no file, this would map the paging file instead.
    const HANDLE mapping =
        file == INVALID_HANDLE_VALUE
            ? nullptr
            : CreateFileMappingW(file, nullptr, PAGE_READWRITE, length.HighPart, length.LowPart, nullptr);
    void* const view = mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : nullptr;
    const std::error_code failure(static_cast<int>(GetLastError()), std::system_category());
    CloseHandle(mapping);
    if (view == nullptr) {
        return failure;
    }
    unmap();
    data_ = static_cast<char*>(view);
    size_ = size;
    return {};
}

void mapped_file::close_at(std::size_t size) {
    unmap();
    const auto file = reinterpret_cast<HANDLE>(handle_);
    if (SetFilePointerEx(file, {.QuadPart = static_cast<LONGLONG>(size)}, nullptr, FILE_BEGIN)) {
        SetEndOfFile(file);
    }
}

void mapped_file::unmap() {
    if (data_ != nullptr) {
        UnmapViewOfFile(data_);
    }
    data_ = nullptr;
}

#else

mapped_file::mapped_file(const std::filesystem::path& file)
    : handle_(open(file.c_str(), O_RDWR | O_CLOEXEC)) {}

mapped_file::~mapped_file() {
    unmap();
    close(static_cast<int>(handle_));
}

std::error_code mapped_file::grow(std::size_t size) {
    static constexpr std::array<char, 1 << 16> zeros{};
    const auto file = static_cast<int>(handle_);
    for (off_t length = lseek(file, 0, SEEK_END); length < static_cast<off_t>(size);) {
        const ssize_t added =
            write(file, zeros.data(), std::min(zeros.size(), size - static_cast<std::size_t>(length)));
        if (added < 0 && errno != EINTR) {
            return {errno, std::generic_category()};
        }
        length += std::max<ssize_t>(added, 0);
    }
    void* const view = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (view == MAP_FAILED) {
        return {errno, std::generic_category()};
    }
    unmap();
    data_ = static_cast<char*>(view);
    size_ = size;
    return {};
}

void mapped_file::close_at(std::size_t size) {
    unmap();
    // Spare zeros do no harm.
    [[maybe_unused]] const int failed = ftruncate(static_cast<int>(handle_), static_cast<off_t>(size));
}

void mapped_file::unmap() {
    if (data_ != nullptr) {
        munmap(data_, size_);
    }
    data_ = nullptr;
}

#endif

} // namespace vigil::ai::vtrace
