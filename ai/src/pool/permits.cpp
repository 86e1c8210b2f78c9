#include "pool/permits.hpp"

#include <vigil/assert.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai::detail {

void permit_line::make_room(std::int64_t more) {
    room = std::max<std::int64_t>(room + more, 0);
    if (const auto wanted = static_cast<std::size_t>(room); more > 0 && wanted > claims.capacity()) {
        claims.reserve(std::max(wanted, 2 * claims.capacity()));
    }
}

std::uint32_t permit_line::join(claimant asker, entity who, std::uint32_t permits, double last_tick,
                                double now) {
    if (has_free(permits)) {
        claims.insert(claims.begin() + held, {.by = asker, .who = who});
        return held++;
    }
    // A longer gap is more likely a sleep than the agent's pace.
    constexpr double slowest_pace = 2.5;
    const double pace = now - last_tick <= slowest_pace ? now - last_tick : 0;
    claims.push_back({.by = asker,
                      .who = who,
                      .seen_at = now,
                      .patience = std::max(claim::least_patience, static_cast<float>(2 * pace)),
                      .is = claim::standing::waiting});
    return static_cast<std::uint32_t>(claims.size() - 1);
}

std::uint32_t permit_line::find(claimant wanted, std::uint32_t& hint) const {
    const auto count = static_cast<std::uint32_t>(claims.size());
    const std::uint32_t from = std::min(hint, count - 1);
    for (std::uint32_t away = 0; away < count; ++away) {
        // An index before the first wraps round to one that is too large.
        for (const std::uint32_t index : {from - away, from + away}) {
            if (index < count && claims[index].by == wanted) {
                return hint = index;
            }
        }
    }
    VIGIL_ASSERT(false && "a waiter always has a claim");
    return from;
}

bool permit_line::is_ready(claimant waiter, std::uint32_t& hint, std::uint32_t permits, double now) {
    claim& seen = claims[find(waiter, hint)];
    seen.patience =
        static_cast<float>(std::clamp<double>(2 * (now - seen.seen_at), seen.patience, 2 * seen.patience));
    seen.seen_at = now;
    if (std::exchange(seen.is, claim::standing::waiting) == claim::standing::dormant) {
        hand_out(permits, between_ticks);
        find(waiter, hint);
    }
    // Forgetting the time lets it in on its next tick even if the host's clock stands still.
    if (hint >= held || std::exchange(claims[hint].granted_at, between_ticks) == now) {
        return false;
    }
    claims[hint].is = claim::standing::active;
    return true;
}

void permit_line::pass_over_dormant(double rival_seen_at, std::uint32_t permits, double now) {
    if (rival_seen_at <= first_lapse) {
        return;
    }
    first_lapse = std::numeric_limits<double>::infinity();
    const auto is_overdue = [&](const claim& each) {
        return each.is == claim::standing::waiting && each.lapses_at() < rival_seen_at;
    };
    const std::uint32_t holders = held;
    for (std::uint32_t index = holders; index-- > 0;) {
        if (is_overdue(claims[index])) {
            std::rotate(claims.begin() + index, claims.begin() + index + 1, claims.begin() + held--);
        } else if (claims[index].is == claim::standing::waiting) {
            first_lapse = std::min(first_lapse, claims[index].lapses_at());
        }
    }
    if (held != holders) {
        for (claim& each : claims) {
            each.is = is_overdue(each) ? claim::standing::dormant : each.is;
        }
        hand_out(permits, now);
    }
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
            found.is = claim::standing::active;
            return;
        }
        claims.erase(claims.begin() + static_cast<std::ptrdiff_t>(index));
        held -= index < held ? 1 : 0;
        hand_out(permits, now);
        return;
    }
}

void permit_line::hand_out(std::uint32_t permits, double now) {
    for (auto next = claims.begin() + held; held < permits && next != claims.end(); ++next) {
        if (next->is != claim::standing::dormant) {
            next->granted_at = now;
            first_lapse = std::min(first_lapse, next->lapses_at());
            std::rotate(claims.begin() + held++, next, next + 1);
        }
    }
}

} // namespace vigil::ai::detail
