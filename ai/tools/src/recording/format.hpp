#pragma once

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/ai/inspection.hpp>
#include <vigil/ai/reason.hpp>

#include <bit>
#include <cstring>
#include <stdexcept>

// What the writer and the reader of a .vtrace agree on. Its ring holds records, each a `record_kind` and then
// its fields. A record says only what differs from the block's last tick, so a steady tick takes a few bytes.
namespace vigil::ai::vtrace {

using detail::lanes;

/// New kinds go last, with a new `ring_format`.
enum class record_kind : std::uint8_t {
    /// A reader may start here: all that the records after it need is said again.
    segment,
    /// Bits of the population's time, and of what is added to it so that the recording's time never goes
    /// back.
    time,
    /// Its number, its JSON, and the `reach` of each node so far.
    tree,
    /// A block's number and its tree's. The records that follow are of this block.
    block,
    /// The number of a block that has been declared.
    select,
    /// A lane, its entity, its place in the order of joining, and its name.
    agent,
    /// The lanes that were emptied.
    left,
    /// A node, some lanes, and the `results` of those. It voids their reasons and states.
    results,
    /// A node, and the lanes that it has gone on running for, and so did not enter.
    stayed,
    /// A node, a lane and a reason.
    reason,
    /// A node, a lane and a `node_state`.
    state,
    /// A key, some lanes, and the bits of each one's boolean, number, point or entity.
    key_bits,
    /// A key, some lanes, and the value that they all have.
    key_value,
    /// A node, a lane, whether the node had been ticked before that in the tick to come, and a reason.
    abort,
    /// The lanes that have been ticked, as the records before it say.
    tick,
};

/// One node, as of each lane's last tick.
struct results {
    lanes ticked = 0;
    lanes entered = 0;
    lanes succeeded = 0;
    lanes running = 0;
};

enum reach : std::uint8_t { was_entered = 1, was_true = 2, was_false = 4 };

/// The lanes for which a node that tests a condition found it false.
inline lanes found_false(const results& own, const results* child) {
    return own.ticked & ~(child != nullptr ? child->ticked : own.succeeded);
}

class byte_writer {
public:
    std::string_view written() const { return {bytes_.data(), size_}; }
    void clear() { size_ = 0; }

    void put(record_kind kind) { *room(1) = static_cast<char>(kind); }

    /// Seven bits to a byte, the lowest first.
    void put_count(std::uint64_t count) {
        for (; count >= 0x80; count >>= 7U) {
            *room(1) = static_cast<char>(count | 0x80U);
        }
        *room(1) = static_cast<char>(count);
    }

    /// How many bytes follow, and then the highest of them: round doubles end in zeros.
    void put_bits(std::uint64_t bits) {
        const auto zeros = static_cast<unsigned>(std::countr_zero(bits)) / 8;
        char* const at = room(9);
        at[0] = static_cast<char>(8 - zeros);
        store(at + 1, bits >> zeros % 8 * 8);
        size_ -= zeros;
    }
    void put_number(double number) { put_bits(std::bit_cast<std::uint64_t>(number)); }

    /// Some of `all`. None, one and all of them take a byte.
    void put_lanes(lanes some, lanes all) {
        if (some == all || (some & (some - 1)) == 0) {
            *room(1) = static_cast<char>(some == all ? every_lane : std::countr_zero(some));
        } else {
            char* const at = room(9);
            at[0] = listed_lanes;
            store(at + 1, some);
        }
    }

    void put_text(std::string_view text);
    void put(const reason& why);
    void put(const node_state& state);
    void put(const value& held);

    static void store(char* at, std::uint64_t bits) {
        if constexpr (std::endian::native == std::endian::little) {
            std::memcpy(at, &bits, sizeof bits);
        } else {
            for (unsigned byte = 0; byte < 8; ++byte) {
                at[byte] = static_cast<char>(bits >> byte * 8);
            }
        }
    }

    static constexpr char no_lane = 64;
    static constexpr char every_lane = 65;
    static constexpr char listed_lanes = 66;

private:
    char* room(std::size_t count) {
        if (size_ + count > bytes_.size()) [[unlikely]] {
            bytes_.resize(2 * (size_ + count));
        }
        size_ += count;
        return bytes_.data() + size_ - count;
    }

    std::string bytes_;
    std::size_t size_ = 0;
};

struct damaged : std::runtime_error {
    using runtime_error::runtime_error;
};

/// Each call throws `damaged` for what no writer would have put.
class byte_reader {
public:
    explicit byte_reader(std::string_view bytes) : rest_(bytes) {}

    std::size_t left() const { return rest_.size(); }
    std::uint64_t take_fixed(std::size_t bytes);
    std::uint64_t take_count();
    std::uint32_t take_below(std::size_t limit);
    std::uint64_t take_bits();
    double take_number() { return std::bit_cast<double>(take_bits()); }
    lanes take_lanes(lanes all);
    std::string_view take_text() { return take(take_count()); }
    /// Its words are in the bytes that are being read.
    reason take_reason(std::size_t nodes);
    node_state take_state(std::size_t nodes);
    value take_value(unsigned depth = 0);

private:
    std::string_view take(std::uint64_t bytes);

    std::string_view rest_;
};

value value_from_bits(std::uint64_t bits, value_type type);

} // namespace vigil::ai::vtrace
