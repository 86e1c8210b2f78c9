#include "recording/ring.hpp"

#include "recording/format.hpp"

#include <vigil/json/save.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <fstream>

namespace vigil::ai::vtrace {
namespace {

constexpr std::string_view ring_signature = "VIGILTRACE\r\n\x1a\n  ";
constexpr json::output_kind ring_kind{"a recording of trees' decisions", ring_signature};

/// Where each number of eight bytes is in the header.
enum header_field : std::uint8_t {
    format_at = 16,
    run_at = 24,
    capacity_at = 32,
    first_at = 40,
    end_at = 48,
    header_bytes = 56
};

constexpr std::size_t least_ring_bytes = 4096;
constexpr std::size_t largest_growth = 1 << 20;

std::filesystem::path with_header(const std::filesystem::path& file, std::uint64_t capacity) {
    std::error_code missing;
    if (std::filesystem::is_other(file, missing)) {
        throw json::file_error(file, "is a stream, and a recording needs a file");
    }
    std::string header(ring_signature);
    header.resize(header_bytes);
    fields::put_fixed(&header[format_at], ring_format);
    fields::put_fixed(&header[run_at], static_cast<std::uint64_t>(
                                           std::chrono::system_clock::now().time_since_epoch().count()));
    fields::put_fixed(&header[capacity_at], capacity);
    // This makes a new file, so a game that still has the old one mapped comes to no harm.
    json::write_output(file, ring_kind, header);
    return file;
}

struct ring_header {
    std::uint64_t run;
    std::uint64_t capacity;
    std::uint64_t first;
    std::uint64_t end;
};

ring_header read_header(std::istream& in, const std::filesystem::path& file) {
    std::string bytes(header_bytes, '\0');
    in.clear();
    if (!in.seekg(0).read(bytes.data(), header_bytes) || !bytes.starts_with(ring_signature)) {
        throw json::file_error(file, "is not a recording of trees' decisions, as ai::recorder writes");
    }
    byte_reader numbers(std::string_view(bytes).substr(format_at));
    if (numbers.take_fixed(8) > ring_format) {
        throw json::file_error(file, "was recorded by a later version of Vigil");
    }
    const ring_header header{numbers.take_fixed(8), numbers.take_fixed(8), numbers.take_fixed(8),
                             numbers.take_fixed(8)};
    if (header.capacity == 0 || header.end < header.first || header.end - header.first > header.capacity) {
        throw json::file_error(file, "has a damaged header");
    }
    return header;
}

} // namespace

ring_writer::ring_writer(const std::filesystem::path& file, std::size_t most_bytes)
    : capacity_(std::max(most_bytes, least_ring_bytes) - header_bytes), file_(with_header(file, capacity_)) {
    if (!make_room(1)) {
        throw json::file_error(file, problem_);
    }
}

ring_writer::~ring_writer() {
    file_.close_at(header_bytes + static_cast<std::size_t>(std::min(end_, capacity_)));
}

void ring_writer::publish(std::size_t field, std::uint64_t position) {
    std::atomic_thread_fence(std::memory_order_release);
    fields::put_fixed(file_.data() + field, position);
    std::atomic_thread_fence(std::memory_order_release);
}

bool ring_writer::make_room(std::size_t bytes) {
    if (const std::uint64_t needed = std::min(end_ + bytes, capacity_);
        header_bytes + needed > file_.size()) {
        const std::uint64_t spare = std::clamp<std::uint64_t>(needed, least_ring_bytes, largest_growth);
        if (const auto failure =
                file_.grow(header_bytes + static_cast<std::size_t>(std::min(needed + spare, capacity_)))) {
            problem_ = "cannot be written (" + failure.message() + ")";
            return false;
        }
    }
    if (end_ + bytes - segments_.front() > capacity_) {
        if (segment_bytes() + bytes > capacity_) {
            problem_ = "one tick and its tree do not fit in most_bytes";
            return false;
        }
        while (end_ + bytes - segments_.front() > capacity_) {
            segments_.pop_front();
        }
        publish(first_at, segments_.front());
    }
    return true;
}

void ring_writer::append(std::string_view bytes) {
    if (!problem_.empty() || !make_room(bytes.size())) {
        return;
    }
    char* const ring = file_.data() + header_bytes;
    const std::size_t before_wrap = bytes.copy(ring + offset_, static_cast<std::size_t>(capacity_) - offset_);
    offset_ =
        before_wrap < bytes.size() ? bytes.copy(ring, bytes.size(), before_wrap) : offset_ + before_wrap;
    end_ += bytes.size();
    publish(end_at, end_);
}

ring_reader::news ring_reader::read() {
    std::error_code unreadable;
    if (std::filesystem::file_size(file_, unreadable) == static_cast<std::uintmax_t>(-1)) {
        throw json::file_error(file_, "cannot be read (" + unreadable.message() + ")");
    }
    std::ifstream in(file_, std::ios::binary);
    const ring_header header = read_header(in, file_);
    const std::uint64_t held_end = first_ + bytes_.size();
    const bool goes_on = header.run == run_ && held_end >= header.first && held_end <= header.end;
    const std::uint64_t from = goes_on ? held_end : header.first;

    const auto stored = static_cast<std::uint64_t>(in.seekg(0, std::ios::end).tellg()) - header_bytes;
    std::string gained;
    for (std::uint64_t at = from; at < header.end && at % header.capacity < stored;
         at = from + gained.size()) {
        const std::uint64_t offset = at % header.capacity;
        const auto count =
            static_cast<std::size_t>(std::min(header.end - at, std::min(stored, header.capacity) - offset));
        gained.resize(gained.size() + count);
        in.seekg(static_cast<std::streamoff>(header_bytes + offset))
            .read(gained.data() + gained.size() - count, static_cast<std::streamsize>(count));
    }
    // The writer may have come round meanwhile.
    const std::uint64_t first = std::max(read_header(in, file_).first, header.first);
    is_cut_short_ = from + gained.size() < header.end;
    if (goes_on && first <= from && first - std::min(first, first_) <= header.capacity / 2) {
        bytes_ += gained;
        return gained.empty() ? news::none : news::more;
    }
    bytes_ = goes_on ? bytes_ + gained : std::move(gained);
    bytes_.erase(0, static_cast<std::size_t>(first - (goes_on ? first_ : from)));
    first_ = first;
    run_ = header.run;
    return news::other_bytes;
}

} // namespace vigil::ai::vtrace
