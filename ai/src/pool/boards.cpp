#include "pool/boards.hpp"

#include "core/hash.hpp"

#include <vigil/ai/population.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai {

shared_boards make_boards() {
    return std::make_shared<detail::boards>();
}

namespace detail {

void boards::collect_values() {
    if (contents.values.is_crowded()) {
        contents.values.collect(spare_values_, [&](auto keep) { contents.list_boxes(keep); });
    }
}

shared_key& boards::key_for(const key_info& declared, cell initial) {
    for (shared_key& known : contents.keys) {
        if (known.name == declared.name && known.type == declared.type.signature()) {
            return known;
        }
    }
    return contents.keys.emplace_back(
        shared_key{declared.name, declared.type.signature(), declared.type.is_boxed(), initial});
}

shared_semaphore& boards::semaphore_for(const semaphore_info& declared) {
    for (shared_semaphore& known : contents.semaphores) {
        if (known.name == declared.name && known.scope == declared.scope) {
            return known;
        }
    }
    return contents.semaphores.emplace_back(
        shared_semaphore{declared.name, declared.scope, declared.permits});
}

void permit_line::make_room(std::int64_t more) {
    room = std::max<std::int64_t>(room + more, 0);
    if (const auto wanted = static_cast<std::size_t>(room); more > 0 && wanted > claims.capacity()) {
        claims.reserve(std::max(wanted, 2 * claims.capacity()));
    }
}

void permit_line::join(claimant asker, entity who, std::uint32_t permits) {
    claims.push_back({.by = asker, .who = who});
    hand_out(permits, between_ticks);
}

std::uint32_t permit_line::find(claimant wanted, std::uint32_t& hint) const {
    const auto count = static_cast<std::uint32_t>(claims.size());
    hint = std::min(hint, count - 1);
    for (std::uint32_t tried = 1; tried < count && claims[hint].by != wanted; ++tried) {
        hint = (hint == 0 ? count : hint) - 1;
    }
    return hint;
}

bool permit_line::is_ready(claimant waiter, double now) {
    for (std::uint32_t index = 0; index < held; ++index) {
        if (claims[index].by == waiter) {
            // Forgetting the time lets it in on its next tick even if the host's clock stands still.
            return std::exchange(claims[index].granted_at, between_ticks) != now;
        }
    }
    return false;
}

void permit_line::leave(claimant leaver, std::uint32_t permits, double now) {
    for (std::size_t index = 0; index < claims.size(); ++index) {
        claim& found = claims[index];
        if (found.by.population != leaver.population || found.by.slot != leaver.slot) {
            continue;
        }
        if (found.heir == leaver.node) {
            found.heir = no_node;
            return;
        }
        if (found.by.node != leaver.node) {
            continue;
        }
        if (found.heir != no_node) {
            found.by.node = std::exchange(found.heir, no_node);
            return;
        }
        claims.erase(claims.begin() + static_cast<std::ptrdiff_t>(index));
        held -= index < held ? 1 : 0;
        hand_out(permits, now);
        return;
    }
}

void permit_line::hand_out(std::uint32_t permits, double now) {
    while (held < permits && held < claims.size()) {
        claims[held++].granted_at = now;
    }
}

} // namespace detail
} // namespace vigil::ai
