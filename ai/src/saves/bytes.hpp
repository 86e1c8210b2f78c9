#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

// The pieces that saves are made of. All are little-endian.
namespace vigil::ai::detail {

inline constexpr std::string_view save_signature = "VIGILPOP";
inline constexpr std::uint32_t save_format = 2;

struct byte_writer {
    std::string bytes;

    /// The low `size` bytes.
    void word(std::uint64_t bits, std::size_t size = 8) {
        bytes.append(reinterpret_cast<const char*>(&bits), size);
    }
    void real(double number) { word(std::bit_cast<std::uint64_t>(number)); }
    /// Seven bits to a byte, in as few as it takes.
    void number(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7) {
            word(count | 0x80, 1);
        }
        word(count, 1);
    }
    void text(std::string_view written) {
        number(written.size());
        bytes += written;
    }
    template <class List, class Write>
    void list(const List& items, Write write) {
        number(items.size());
        std::for_each(items.begin(), items.end(), write);
    }
};

/// Once anything is amiss it stays unsound, and gives zeros and empty lists.
class byte_reader {
public:
    /// Format 1 gives every count in 8 bytes.
    byte_reader(std::string_view bytes, bool has_wide_counts)
        : rest_(bytes), has_wide_counts_(has_wide_counts) {}

    bool require(bool holds) { return is_sound_ = is_sound_ && holds; }
    bool is_sound() const { return is_sound_; }
    bool is_at_end() const { return rest_.empty(); }

    std::string_view take(std::uint64_t size) {
        const std::string_view taken =
            rest_.substr(0, require(size <= rest_.size()) ? static_cast<std::size_t>(size) : 0);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    std::uint64_t word(std::size_t size = 8) {
        std::uint64_t bits = 0;
        take(size).copy(reinterpret_cast<char*>(&bits), size);
        return bits;
    }
    std::uint32_t half() { return static_cast<std::uint32_t>(word(4)); }
    double real() { return std::bit_cast<double>(word()); }
    std::uint64_t number() {
        std::uint64_t count = 0;
        for (unsigned shift = 0; require(shift < 64); shift += 7) {
            const std::uint64_t part = word(1);
            count |= (part & 0x7F) << shift;
            if (part < 0x80) {
                return count;
            }
        }
        return 0;
    }
    std::uint32_t below(std::uint64_t limit = std::uint64_t{1} << 32) {
        const std::uint64_t read = number();
        return require(read < limit) ? static_cast<std::uint32_t>(read) : 0;
    }
    std::uint64_t count() { return has_wide_counts_ ? word() : number(); }
    std::string_view text() { return take(count()); }
    /// Each item takes some bytes, so a false count runs out of them at once.
    template <class Read>
    void list(Read read) {
        for (std::uint64_t left = count(); left > 0 && is_sound_; --left) {
            read();
        }
    }

private:
    std::string_view rest_;
    bool has_wide_counts_;
    bool is_sound_ = true;
};

} // namespace vigil::ai::detail
