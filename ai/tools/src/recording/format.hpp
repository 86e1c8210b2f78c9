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

enum reach : std::uint8_t { was_entered = 1, was_true = 2, was_false = 4, was_all = 7 };

/// The lanes for which a node that tests a condition found it false.
inline lanes found_false(const results& own, const results* child) {
    return own.ticked & ~(child != nullptr ? child->ticked : own.succeeded);
}

/// The ways to write one field where there is known to be room. Each gives the place after it.
namespace fields {

inline constexpr std::size_t most_bytes = 10;
inline constexpr char no_lane = 64;
inline constexpr char every_lane = 65;
inline constexpr char listed_lanes = 66;

inline char* put_fixed(char* at, std::uint64_t bits) {
    if constexpr (std::endian::native == std::endian::little) {
        std::memcpy(at, &bits, sizeof bits);
    } else {
        for (unsigned byte = 0; byte < 8; ++byte) {
            at[byte] = static_cast<char>(bits >> byte * 8);
        }
    }
    return at + 8;
}

/// Seven bits to a byte, the lowest first.
inline char* put_count(char* at, std::uint64_t count) {
    for (; count >= 0x80; count >>= 7U) {
        *at++ = static_cast<char>(count | 0x80U);
    }
    *at = static_cast<char>(count);
    return at + 1;
}

/// How many bytes follow, and then the highest of them: round doubles end in zeros.
inline char* put_bits(char* at, std::uint64_t bits) {
    const auto zeros = static_cast<unsigned>(std::countr_zero(bits)) / 8;
    *at = static_cast<char>(8 - zeros);
    return put_fixed(at + 1, bits >> zeros % 8 * 8) - zeros;
}

/// Some of `all`. None, one and all of them take a byte.
inline char* put_lanes(char* at, lanes some, lanes all) {
    const bool is_listed = some != all && (some & (some - 1)) != 0;
    *at = is_listed ? listed_lanes : some == all ? every_lane : static_cast<char>(std::countr_zero(some));
    put_fixed(at + 1, some);
    return at + (is_listed ? 9 : 1);
}

} // namespace fields

class byte_writer {
public:
    byte_writer() = default;
    byte_writer(const byte_writer&) = delete;
    byte_writer& operator=(const byte_writer&) = delete;

    std::string_view written() const {
        return {bytes_.data(), static_cast<std::size_t>(end_ - bytes_.data())};
    }
    void clear() { end_ = bytes_.data(); }

    void put(record_kind kind) { put_count(static_cast<std::uint64_t>(kind)); }
    void put(record_kind kind, std::uint64_t subject) { end_ = start(kind, subject, 0); }
    void put(record_kind kind, std::uint64_t subject, lanes some, lanes all) {
        end_ = fields::put_lanes(start(kind, subject, 1), some, all);
    }
    void put_count(std::uint64_t count) { end_ = fields::put_count(room(fields::most_bytes), count); }
    void put_bits(std::uint64_t bits) { end_ = fields::put_bits(room(fields::most_bytes), bits); }
    void put_number(double number) { put_bits(std::bit_cast<std::uint64_t>(number)); }
    void put_lanes(lanes some, lanes all) { end_ = fields::put_lanes(room(fields::most_bytes), some, all); }

    void put_results(node_id node, lanes changed, lanes all, const results& now) {
        char* at = fields::put_lanes(start(record_kind::results, node, 5), changed, all);
        at = fields::put_lanes(at, now.ticked & changed, changed);
        at = fields::put_lanes(at, now.entered & changed, changed);
        at = fields::put_lanes(at, now.succeeded & changed, changed);
        end_ = fields::put_lanes(at, now.running & changed, changed);
    }

    void put_text(std::string_view text);
    void put(const reason& why);
    void put(const node_state& state);
    void put(const value& held);

private:
    char* room(std::size_t count) {
        if (count > static_cast<std::size_t>(bytes_.data() + bytes_.size() - end_)) [[unlikely]] {
            grow(count);
        }
        return end_;
    }
    void grow(std::size_t count);

    /// With room for that many more fields.
    char* start(record_kind kind, std::uint64_t subject, std::size_t more) {
        char* const at = room((more + 2) * fields::most_bytes);
        *at = static_cast<char>(kind);
        return fields::put_count(at + 1, subject);
    }

    std::vector<char> bytes_ = std::vector<char>(4096);
    char* end_ = bytes_.data();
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
