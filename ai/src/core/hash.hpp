#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace vigil::ai::detail {

static_assert(std::endian::native == std::endian::little, "hashes and saved populations are little-endian");

/// SplitMix64's finaliser.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

inline constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15;

constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t word) {
    return scramble((hash ^ word) + golden_step);
}

inline std::uint64_t combine(std::uint64_t hash, std::string_view bytes) {
    std::uint64_t word = 0;
    for (hash = combine(hash, bytes.size()); bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        hash = std::rotl((hash ^ word) * golden_step, 29);
    }
    word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), bytes.size());
    return combine(hash, word);
}

/// Never 0, which stands for none.
constexpr std::uint32_t short_hash(std::uint64_t hash) {
    return static_cast<std::uint32_t>(hash) == 0 ? 1 : static_cast<std::uint32_t>(hash);
}

inline std::uint32_t short_hash(std::string_view text) {
    return short_hash(combine(0, text));
}

/// The next number of a SplitMix64 stream: at least 0 and below 1.
constexpr double draw(std::uint64_t& stream) {
    stream += golden_step;
    return static_cast<double>(scramble(stream) >> 11) * 0x1p-53;
}

/// As `draw`, and never 0, so that it has a logarithm.
constexpr double draw_above_zero(std::uint64_t& stream) {
    const double drawn = draw(stream);
    return drawn > 0 ? drawn : 0x1p-54;
}

/// The cell of a string. The empty string's is 0.
inline std::uint64_t text_cell(std::string_view text) {
    return text.empty() ? 0 : combine(0, text);
}

} // namespace vigil::ai::detail
