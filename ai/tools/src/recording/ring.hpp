#pragma once

#include "recording/mapped_file.hpp"

#include <deque>
#include <string>

// A .vtrace is a header and then a ring of bytes. Positions count all the bytes that the run has written, and
// the header gives the two between which they are whole: the start of the oldest segment, and the end.
namespace vigil::ai::vtrace {

inline constexpr std::uint32_t ring_format = 1;

class ring_writer {
public:
    /// Throws `json::file_error`.
    ring_writer(const std::filesystem::path& file, std::size_t most_bytes);
    ~ring_writer();

    std::uint64_t capacity() const { return capacity_; }
    std::uint64_t segment_bytes() const { return end_ - segments_.back(); }
    void begin_segment() { segments_.push_back(end_); }
    /// A reader sees all of them or none. Does nothing once there is a problem.
    void append(std::string_view bytes);
    const std::string& problem() const { return problem_; }

private:
    bool make_room(std::size_t bytes);
    void publish(std::size_t field, std::uint64_t position);

    std::uint64_t capacity_;
    mapped_file file_;
    std::deque<std::uint64_t> segments_{0};
    std::uint64_t end_ = 0;
    /// Where `end_` is in the ring.
    std::size_t offset_ = 0;
    std::string problem_;
};

/// A copy of the ring, in order, that can be brought up to date.
class ring_reader {
public:
    enum class news : std::uint8_t { none, more, other_bytes };

    explicit ring_reader(std::filesystem::path file) : file_(std::move(file)) {}

    /// `other_bytes` is for a new run, or when the oldest have been dropped. Throws `json::file_error`, and
    /// then changes nothing.
    news read();
    /// From the start of a segment.
    std::string_view bytes() const { return bytes_; }
    bool is_cut_short() const { return is_cut_short_; }

private:
    std::filesystem::path file_;
    std::uint64_t run_ = 0;
    std::uint64_t first_ = 0;
    std::string bytes_;
    bool is_cut_short_ = false;
};

} // namespace vigil::ai::vtrace
