#include "saves/packing.hpp"

#include "core/hash.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace vigil::ai::detail {
namespace {

using part_kind = state_part::kind;

/// Processors disagree about the sign of the NaN that they make.
template <class Real>
void settle_nan(char* saved) {
    Real number;
    std::memcpy(&number, saved, sizeof number);
    if (std::isnan(number)) {
        number = std::copysign(std::numeric_limits<Real>::quiet_NaN(), Real{1});
        std::memcpy(saved, &number, sizeof number);
    }
}

/// `saved` starts as zeros.
void pack_item(const state_part& part, const std::byte* item, char* saved) {
    if (part.size == 8) {
        std::memcpy(saved, item, 8);
    } else if (part.size == 4) {
        std::memcpy(saved, item, 4);
    } else {
        std::memcpy(saved, item, part.size);
    }
    if (part.is == part_kind::real) {
        part.size == sizeof(float) ? settle_nan<float>(saved) : settle_nan<double>(saved);
    } else if (part.is == part_kind::opaque) {
        for (std::uint32_t index = 0; index < part.size; ++index) {
            saved[index] = static_cast<char>(item[index] & part.data_bits[index]);
        }
    } else if (part.size < part.saved_size && part.is == part_kind::integer &&
               (saved[part.size - 1] & 0x80) != 0) {
        std::fill(saved + part.size, saved + part.saved_size, static_cast<char>(0xFF));
    }
}

void unpack_item(const state_part& part, std::byte* item, const char* saved) {
    if (part.is == part_kind::boolean) {
        *item = std::byte{*saved != 0};
    } else {
        std::memcpy(item, saved, part.size);
    }
}

/// Calls `visit(index, present)` for each part that has bytes, with the agents for which the optionals round
/// it are set. For an optional, it returns those that have a value.
template <class Visit>
std::size_t walk_parts(const std::vector<state_part>& parts, std::size_t index, lanes present, Visit& visit) {
    for (; index < parts.size() && parts[index].is != part_kind::end; ++index) {
        const lanes inside = parts[index].is == part_kind::begin ? present : visit(index, present);
        if (parts[index].is == part_kind::begin || parts[index].is == part_kind::optional) {
            index = walk_parts(parts, index + 1, inside, visit);
        }
    }
    return index;
}

/// `source(index, lane)` gives where the saved bytes of that part are. It is called for each agent in turn.
template <class Source, class Unpack>
void unpack_column(const state_layout& layout, std::byte* column, lanes agents, Source source,
                   Unpack unpack_one) {
    auto visit = [&](std::size_t index, lanes present) {
        const state_part& part = layout.parts[index];
        lanes inside = 0;
        for (const unsigned lane : each(agents)) {
            const char* const saved = source(index, lane);
            std::byte* const field = column + std::size_t{lane} * layout.size + part.offset;
            if (has(present, lane) && part.is == part_kind::optional) {
                part.set(field, *saved != 0);
                inside |= only_if(*saved != 0, lane);
            } else if (has(present, lane)) {
                for (std::size_t item = 0; item < part.count; ++item) {
                    unpack_one(part, field + item * part.size, saved + item * part.saved_size);
                }
            }
        }
        return inside;
    };
    walk_parts(layout.parts, 0, agents, visit);
}

std::uint32_t rounded_up(std::uint32_t size, std::uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

} // namespace

part_lister::part_lister(std::size_t bytes) : stand_in_(bytes) {}

part_lister::~part_lister() = default;

state_part& part_lister::new_part() {
    return parts_.emplace_back();
}

state_layout::state_layout(std::vector<state_part> fields, std::size_t bytes, std::size_t aligned_to,
                           std::uint64_t declared)
    : parts(std::move(fields)), size(static_cast<std::uint32_t>(bytes)),
      alignment(static_cast<std::uint32_t>(aligned_to)), version(declared), signature(declared) {
    for (const state_part& part : parts) {
        saved_size += part.saved_size * part.count;
        signature = combine(combine(signature, part.name), static_cast<std::uint64_t>(part.is));
        signature = combine(combine(signature, part.saved_size), part.count);
    }
}

void pack(const state_layout& layout, const std::byte* column, lanes agents, std::string& saved) {
    const std::size_t start = saved.size();
    saved.resize(start + std::size_t{layout.saved_size} * static_cast<unsigned>(std::popcount(agents)));
    char* next = saved.data() + start;
    auto visit = [&](std::size_t index, lanes present) {
        const state_part& part = layout.parts[index];
        lanes inside = 0;
        for (const unsigned lane : each(agents)) {
            const std::byte* const field = column + std::size_t{lane} * layout.size + part.offset;
            if (has(present, lane) && part.is == part_kind::optional) {
                *next = part.is_set(field) ? 1 : 0;
                inside |= only_if(*next != 0, lane);
            } else if (has(present, lane)) {
                for (std::size_t item = 0; item < part.count; ++item) {
                    pack_item(part, field + item * part.size, next + item * part.saved_size);
                }
            }
            next += std::size_t{part.saved_size} * part.count;
        }
        return inside;
    };
    walk_parts(layout.parts, 0, agents, visit);
}

void unpack(const state_layout& layout, std::byte* column, lanes agents, const char* saved) {
    const auto source = [&](std::size_t index, unsigned) {
        const state_part& part = layout.parts[index];
        return std::exchange(saved, saved + std::size_t{part.saved_size} * part.count);
    };
    unpack_column(layout, column, agents, source, unpack_item);
}

first_format_layout::first_format_layout(const state_layout& layout)
    : layout_(layout), offsets_(layout.parts.size()) {
    std::size_t index = 0;
    size_ = place(index).size;
}

/// Lays out the parts from `index` to the end of their struct, from offset 0.
first_format_layout::extent first_format_layout::place(std::size_t& index) {
    extent whole;
    for (; index < layout_.parts.size() && layout_.parts[index].is != part_kind::end; ++index) {
        const std::size_t start = index;
        const state_part& part = layout_.parts[start];
        // A number was aligned to its size.
        extent own{part.saved_size * part.count,
                   part.is == part_kind::opaque ? part.alignment : part.saved_size};
        if (part.is == part_kind::entity) {
            own = {4, 4};
        } else if (part.is == part_kind::begin || part.is == part_kind::optional) {
            own = place(++index);
            offsets_[start] = own.size;
            own.size = part.is == part_kind::begin ? std::max(own.size, 1U)
                                                   : rounded_up(own.size + 1, own.alignment);
        }
        const std::uint32_t offset = rounded_up(whole.size, own.alignment);
        for (std::size_t moved = start; moved <= index; ++moved) {
            offsets_[moved] += offset;
        }
        whole = {offset + own.size, std::max(whole.alignment, own.alignment)};
    }
    whole.size = rounded_up(whole.size, whole.alignment);
    return whole;
}

void first_format_layout::unpack(std::byte* column, lanes agents, const char* saved) const {
    const auto source = [&](std::size_t index, unsigned lane) {
        return saved + std::size_t{lane} * size_ + offsets_[index];
    };
    unpack_column(layout_, column, agents, source,
                  [](const state_part& part, std::byte* item, const char* old) {
                      if (part.is != part_kind::entity) {
                          return unpack_item(part, item, old);
                      }
                      std::uint32_t id = 0;
                      std::memcpy(&id, old, sizeof id);
                      const entity widened = id == 0xFFFFFFFF ? entity{} : entity{id};
                      std::memcpy(item, &widened, sizeof widened);
                  });
}

} // namespace vigil::ai::detail
