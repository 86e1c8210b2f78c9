#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>

namespace vigil::ai::vtrace {

/// A file as memory. What is stored there is in the file at once, with no system call, and stays there
/// however the process ends.
class mapped_file {
public:
    /// Of a file that exists. Nothing is mapped until it is made to `grow`, which also reports a failure
    /// here.
    explicit mapped_file(const std::filesystem::path& file);
    mapped_file(const mapped_file&) = delete;
    mapped_file& operator=(const mapped_file&) = delete;
    ~mapped_file();

    char* data() const { return data_; }
    std::size_t size() const { return size_; }
    /// Takes the room on the disk first, so that no later store can fail. It may move `data`.
    std::error_code grow(std::size_t size);
    /// Unmaps it, and gives back the room that was not used.
    void close_at(std::size_t size);

private:
    void unmap();

    std::intptr_t handle_;
    char* data_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace vigil::ai::vtrace
