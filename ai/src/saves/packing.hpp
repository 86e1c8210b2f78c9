#pragma once

#include <vigil/ai/detail/lanes.hpp>
#include <vigil/ai/detail/state_layout.hpp>

#include <string>

// The saved form of a column: its first field for each agent, then its second, and so on.
namespace vigil::ai::detail {

/// Appends `saved_size` bytes for each agent.
void pack(const state_layout& layout, const std::byte* column, lanes agents, std::string& saved);
void unpack(const state_layout& layout, std::byte* column, lanes agents, const char* saved);

/// Format 1 holds a state as it was in memory on 64-bit Linux, where an entity had 32 bits.
class first_format_layout {
public:
    explicit first_format_layout(const state_layout& layout);

    std::uint32_t size() const { return size_; }
    /// `saved` has a state for each of 64 lanes.
    void unpack(std::byte* column, lanes agents, const char* saved) const;

private:
    struct extent {
        std::uint32_t size = 0;
        std::uint32_t alignment = 1;
    };
    extent place(std::size_t& index);

    const state_layout& layout_;
    /// Of each part; for an optional, of its flag.
    std::vector<std::uint32_t> offsets_;
    std::uint32_t size_ = 0;
};

} // namespace vigil::ai::detail
