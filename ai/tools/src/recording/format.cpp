#include "recording/format.hpp"

#include <algorithm>

namespace vigil::ai::vtrace {
namespace {

/// Of a semaphore's holders, and of its queue.
constexpr std::size_t most_claims_kept = 32;
constexpr unsigned deepest_value = 64;
constexpr std::uint64_t unset_bits = ~std::uint64_t{0};

// The parts that a `node_state` has.
constexpr unsigned has_timer = 1;
constexpr unsigned has_count = 2;
constexpr unsigned has_permits = 4;
constexpr unsigned is_forced = 8;
constexpr unsigned forced_to_fail = 16;
constexpr unsigned is_a_plan = 32;

} // namespace

void byte_writer::grow(std::size_t count) {
    const std::size_t size = written().size();
    bytes_.resize(2 * (size + count));
    end_ = bytes_.data() + size;
}

void byte_writer::put_text(std::string_view text) {
    put_count(text.size());
    end_ = std::copy(text.begin(), text.end(), room(text.size()));
}

void byte_writer::put(const reason& why) {
    std::size_t used = why.values.size();
    while (used > 0 && why.values[used - 1] == 0) {
        --used;
    }
    char* at = room((used + 2) * fields::most_bytes);
    at[0] = static_cast<char>(why.cause);
    at[1] = static_cast<char>(why.because);
    at[2] = static_cast<char>(used);
    at = fields::put_count(at + 3, why.by + 1U);
    for (std::size_t index = 0; index < used; ++index) {
        at = fields::put_bits(at, why.values[index]);
    }
    end_ = at;
    put_text(why.words);
}

void byte_writer::put(const node_state& state) {
    put_count((state.timer ? has_timer : 0U) | (state.count ? has_count : 0U) |
              (state.permits ? has_permits : 0U) | (state.forced ? is_forced : 0U) |
              (state.forced == status::failure ? forced_to_fail : 0U) | (state.is_plan ? is_a_plan : 0U));
    if (state.timer) {
        put_number(state.timer->left);
        put_number(state.timer->total);
    }
    if (state.count) {
        put_count(state.count->done);
        put_count(state.count->of ? std::uint64_t{*state.count->of} + 1 : 0);
    }
    if (state.permits) {
        put_text(state.permits->name);
        put_count(static_cast<std::uint64_t>(state.permits->scope));
        put_count(state.permits->permits);
        for (const std::vector<entity>* line : {&state.permits->holders, &state.permits->queue}) {
            const std::size_t kept = std::min(line->size(), most_claims_kept);
            put_count(kept);
            for (std::size_t index = 0; index < kept; ++index) {
                put_count((*line)[index].id);
            }
        }
    }
    put_count(state.utilities.size());
    for (const utility_state& each : state.utilities) {
        put_count(each.child);
        for (const double part : {each.score, each.inertia, each.fatigue, each.noise, each.total}) {
            put_number(part);
        }
    }
    put_count(state.order.size());
    for (const node_id child : state.order) {
        put_count(child);
    }
    put_count(state.step);
}

void byte_writer::put(const value& held) {
    put_count(held.index());
    const auto put_all = [this](const std::vector<value>& parts) {
        put_count(parts.size());
        for (const value& part : parts) {
            put(part);
        }
    };
    switch (type_of(held)) {
    case value_type::boolean:
        return put_number(std::get<bool>(held) ? 1 : 0);
    case value_type::number:
        return put_number(std::get<double>(held));
    case value_type::string:
        return put_text(std::get<std::string>(held));
    case value_type::point:
        return put_bits(detail::point_cell(std::get<point>(held)));
    case value_type::entity:
        return put_bits(std::get<entity>(held).id);
    case value_type::list:
        return put_all(std::get<list>(held).items);
    case value_type::record:
        return put_all(std::get<record>(held).fields);
    }
}

value value_from_bits(std::uint64_t bits, value_type type) {
    switch (type) {
    case value_type::boolean:
        return bits != 0;
    case value_type::number:
        return std::bit_cast<double>(bits);
    case value_type::point:
        return bits == unset_bits ? point{} : point{std::bit_cast<vec2>(bits)};
    case value_type::entity:
        return entity{bits};
    default:
        throw damaged("a value is of the wrong type");
    }
}

std::string_view byte_reader::take(std::uint64_t bytes) {
    if (bytes > rest_.size()) {
        throw damaged("it ends in the middle of a record");
    }
    const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(bytes));
    rest_.remove_prefix(taken.size());
    return taken;
}

std::uint64_t byte_reader::take_fixed(std::size_t bytes) {
    std::uint64_t bits = 0;
    unsigned shift = 0;
    for (const char byte : take(bytes)) {
        bits |= std::uint64_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    return bits;
}

std::uint64_t byte_reader::take_count() {
    std::uint64_t count = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = static_cast<unsigned char>(take(1)[0]);
        count |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return count;
        }
    }
    throw damaged("a number is too long");
}

std::uint32_t byte_reader::take_below(std::size_t limit) {
    const std::uint64_t count = take_count();
    if (count >= limit) {
        throw damaged("a number is out of range");
    }
    return static_cast<std::uint32_t>(count);
}

std::uint64_t byte_reader::take_bits() {
    const std::uint32_t bytes = take_below(9);
    return take_fixed(bytes) << (8 - bytes) % 8 * 8;
}

lanes byte_reader::take_lanes(lanes all) {
    switch (const std::uint32_t code = take_below(fields::listed_lanes + 1)) {
    case fields::no_lane:
        return 0;
    case fields::every_lane:
        return all;
    case fields::listed_lanes:
        return take_fixed(8) & all;
    default:
        return detail::only(code) & all;
    }
}

reason byte_reader::take_reason(std::size_t nodes) {
    reason why;
    why.cause = static_cast<cause>(take_fixed(1));
    why.because = static_cast<cause>(take_fixed(1));
    const std::uint32_t used = take_below(why.values.size() + 1);
    why.by = take_below(nodes + 1) - 1;
    std::generate_n(why.values.begin(), used, [this] { return take_bits(); });
    why.words = take_text();
    return why;
}

node_state byte_reader::take_state(std::size_t nodes) {
    node_state state;
    const std::uint64_t parts = take_count();
    state.is_plan = (parts & is_a_plan) != 0;
    if ((parts & is_forced) != 0) {
        state.forced = (parts & forced_to_fail) != 0 ? status::failure : status::success;
    }
    if ((parts & has_timer) != 0) {
        state.timer = {take_number(), take_number()};
    }
    if ((parts & has_count) != 0) {
        state.count = {static_cast<std::uint32_t>(take_count())};
        if (const std::uint64_t of = take_count()) {
            state.count->of = static_cast<std::uint32_t>(of - 1);
        }
    }
    if ((parts & has_permits) != 0) {
        state.permits = {std::string(take_text()), static_cast<scope>(take_below(3)),
                         static_cast<std::uint32_t>(take_count())};
        for (std::vector<entity>* line : {&state.permits->holders, &state.permits->queue}) {
            std::generate_n(std::back_inserter(*line), take_below(most_claims_kept + 1),
                            [this] { return entity{take_count()}; });
        }
    }
    std::generate_n(std::back_inserter(state.utilities), take_below(nodes), [&] {
        return utility_state{take_below(nodes), take_number(), take_number(),
                             take_number(),     take_number(), take_number()};
    });
    std::generate_n(std::back_inserter(state.order), take_count(), [&] { return take_below(nodes); });
    state.step = take_below(nodes);
    return state;
}

value byte_reader::take_value(unsigned depth) {
    const auto type =
        static_cast<value_type>(take_below(depth < deepest_value ? std::variant_size_v<value> : 0));
    if (type == value_type::string) {
        return std::string(take_text());
    }
    if (type != value_type::list && type != value_type::record) {
        return value_from_bits(take_bits(), type);
    }
    std::vector<value> parts;
    std::generate_n(std::back_inserter(parts), take_count(), [&] { return take_value(depth + 1); });
    return type == value_type::list ? value(list{std::move(parts)}) : value(record{std::move(parts)});
}

} // namespace vigil::ai::vtrace
