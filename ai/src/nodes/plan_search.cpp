#include "nodes/plan_search.hpp"

#include "core/hash.hpp"

#include <vigil/ai/detail/lanes.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace vigil::ai::detail {
namespace {

constexpr unsigned bucket_bits = 12;
/// A search that grows past this is worth a closer look at whether it can succeed.
constexpr std::size_t small_search = 256;

/// Whole millionths, so that 0.1 + 0.2 ties with 0.3. Every step costs something, so no plan has a needless
/// one.
std::uint64_t price_of(double cost) {
    return cost > 1e-6 ? std::llround(std::min(cost, 1e10) * 1e6) : 1;
}

/// Which keys are wanted, or can be had, as true and as false.
struct key_sides {
    std::uint64_t as_true = 0;
    std::uint64_t as_false = 0;

    void add(key_values more) {
        as_true |= more.values;
        as_false |= more.keys & ~more.values;
    }
    std::uint64_t matched(key_values other) const {
        return other.keys & ((as_true & other.values) | (as_false & ~other.values));
    }
};

/// The steps that `accepts` takes in, each of which may let in more.
template <class Accept>
std::uint64_t closure(std::uint64_t among, Accept accepts) {
    std::uint64_t taken = 0;
    for (std::uint64_t before = ~taken; before != taken;) {
        before = taken;
        for (const unsigned step : each(among & ~taken)) {
            taken |= only_if(accepts(step), step);
        }
    }
    return taken;
}

/// Whether each two of the goal's values can ever hold together, even if steps could be used again. It finds
/// the steps that undo each other, which a search would learn only by trying every order of the rest.
bool can_hold_together(std::span<const plan_step> steps, std::uint64_t usable, std::uint64_t start,
                       key_values goal) {
    // For each value of each key, the values that it can be seen with.
    std::array<std::array<key_sides, max_plan_steps>, 2> beside{};
    for (unsigned key = 0; key < max_plan_steps; ++key) {
        beside[has(start, key)][key] = {start, ~start};
    }
    key_sides reached{start, ~start};
    const auto beside_all = [&](key_values wanted) {
        key_sides common = reached;
        for (const unsigned key : each(wanted.keys)) {
            common.as_true &= beside[has(wanted.values, key)][key].as_true;
            common.as_false &= beside[has(wanted.values, key)][key].as_false;
        }
        return common;
    };
    for (bool grew = true; std::exchange(grew, false);) {
        for (const unsigned step : each(usable)) {
            const auto [needs, effects] = steps[step];
            key_sides after = beside_all(needs);
            if (after.matched(needs) != needs.keys) {
                continue;
            }
            after = {after.as_true & ~effects.keys, after.as_false & ~effects.keys};
            after.add(effects);
            reached.add(effects);
            for (const bool value : {false, true}) {
                for (const unsigned key : each(value ? after.as_true : after.as_false)) {
                    key_sides& known = beside[value][key];
                    const key_sides before = known;
                    known.add(effects);
                    if (has(effects.keys, key)) {
                        known = {known.as_true | after.as_true, known.as_false | after.as_false};
                    }
                    grew = grew || known.as_true != before.as_true || known.as_false != before.as_false;
                }
            }
        }
    }
    return beside_all(goal).matched(goal) == goal.keys;
}

} // namespace

plan_search::plan_search() : buckets_(std::size_t{1} << bucket_bits) {
    partials_.reserve(512);
    open_.reserve(512);
}

plan_search::verdict plan_search::find(std::span<const plan_step> steps, std::span<const double> costs,
                                       std::uint64_t usable, std::uint64_t start, key_values goal) {
    std::uint64_t question = combine(combine(combine(combine(0, start), usable), goal.keys), goal.values);
    std::uint64_t prices = 0;
    for (const unsigned step : each(usable)) {
        const auto [needs, effects] = steps[step];
        for (const std::uint64_t word : {needs.keys, needs.values, effects.keys, effects.values}) {
            question = combine(question, word);
        }
        prices = combine(prices, std::bit_cast<std::uint64_t>(costs[step]));
    }
    dead_end& known = dead_ends_[question % dead_ends_.size()];
    if (known.question == question && known.result != verdict::found &&
        (known.result == verdict::impossible || known.prices == prices)) {
        return known.result;
    }
    const verdict result = find_afresh(steps, costs, usable, start, goal);
    if (result != verdict::found) {
        known = {question, prices, result};
    }
    return result;
}

plan_search::verdict plan_search::find_afresh(std::span<const plan_step> steps, std::span<const double> costs,
                                              std::uint64_t usable, std::uint64_t start, key_values goal) {
    // Most steps that cannot matter, and most goals that cannot be had, show without a search.
    key_sides reachable{start, ~start};
    usable = closure(usable, [&](unsigned step) {
        const bool possible = reachable.matched(steps[step].needs) == steps[step].needs.keys;
        reachable.add(possible ? steps[step].effects : key_values{});
        return possible;
    });
    if (reachable.matched(goal) != goal.keys) {
        return verdict::impossible;
    }
    key_sides wanted;
    wanted.add(goal);
    usable = closure(usable, [&](unsigned step) {
        const bool helps = wanted.matched(steps[step].effects) != 0;
        wanted.add(helps ? steps[step].needs : key_values{});
        return helps;
    });

    has_way_ = {};
    for (const unsigned step : each(usable)) {
        prices_[step] = price_of(costs[step]);
        note_ways(steps[step], prices_[step], wanted.matched(steps[step].effects));
    }

    partials_.assign(1, {start});
    open_.assign(1, 0);
    const verdict result = search(steps, usable, goal);
    for (const partial& each : partials_) {
        bucket(each.state) = 0;
    }
    return result;
}

void plan_search::note_ways(const plan_step& step, std::uint64_t price, std::uint64_t wanted_keys) {
    for (const unsigned key : each(wanted_keys)) {
        const bool value = has(step.effects.values, key);
        const std::uint64_t share = price / static_cast<unsigned>(std::popcount(wanted_keys));
        way& known = ways_[value][key];
        if (has(has_way_[value], key)) {
            const std::uint64_t common =
                known.needs.keys & step.needs.keys & ~(known.needs.values ^ step.needs.values);
            known = {std::min(known.price, share), {common, step.needs.values & common}};
        } else {
            known = {share, step.needs};
            has_way_[value] |= only(key);
        }
    }
}

/// Never more than the rest of a plan costs: it prices only the keys that every plan must change. Nothing if
/// one of them cannot be changed.
std::optional<std::uint64_t> plan_search::estimate(std::uint64_t state, key_values goal) const {
    key_sides needed;
    needed.add(goal);
    std::uint64_t total = 0;
    std::uint64_t priced = 0;
    while (const std::uint64_t unmet = needed.matched({~priced, ~state})) {
        const unsigned key = first(unmet);
        const bool value = !has(state, key);
        if (!has(has_way_[value], key)) {
            return std::nullopt;
        }
        total += ways_[value][key].price;
        needed.add(ways_[value][key].needs);
        priced |= only(key);
    }
    return total;
}

/// A*, taking equals in file order.
plan_search::verdict plan_search::search(std::span<const plan_step> steps, std::uint64_t usable,
                                         key_values goal) {
    const auto is_later = [this](std::uint32_t first, std::uint32_t second) {
        const partial& a = partials_[first];
        const partial& b = partials_[second];
        return a.bound != b.bound ? a.bound > b.bound : a.path.steps > b.path.steps;
    };
    while (!open_.empty()) {
        std::pop_heap(open_.begin(), open_.end(), is_later);
        const std::uint32_t index = open_.back();
        open_.pop_back();
        const partial from = partials_[index];
        if (goal.hold_in(from.state)) {
            found = from.path;
            return verdict::found;
        }
        if (is_dominated(from)) {
            continue;
        }
        partials_[index].next = std::exchange(bucket(from.state), index + 1);
        for (const unsigned step : each(usable & ~from.used)) {
            if (!steps[step].needs.hold_in(from.state)) {
                continue;
            }
            partial longer{steps[step].effects.applied_to(from.state),
                           from.used | only(step),
                           from.cost + prices_[step],
                           0,
                           0,
                           from.path};
            longer.path.steps[longer.path.length++] = static_cast<std::uint8_t>(step);
            const std::optional<std::uint64_t> rest = estimate(longer.state, goal);
            if (!rest || is_dominated(longer)) {
                continue;
            }
            if (partials_.size() == small_search &&
                !can_hold_together(steps, usable, partials_.front().state, goal)) {
                return verdict::impossible;
            }
            if (partials_.size() == budget) {
                return verdict::too_large;
            }
            longer.bound = longer.cost + *rest;
            open_.push_back(static_cast<std::uint32_t>(partials_.size()));
            partials_.push_back(longer);
            std::push_heap(open_.begin(), open_.end(), is_later);
        }
    }
    return verdict::impossible;
}

std::uint32_t& plan_search::bucket(std::uint64_t state) {
    return buckets_[state * golden_step >> (64 - bucket_bits)];
}

/// Whether its state has been reached with only some of its steps, or with all of them in an earlier order.
bool plan_search::is_dominated(const partial& rival) {
    for (std::uint32_t link = bucket(rival.state); link != 0; link = partials_[link - 1].next) {
        const partial& known = partials_[link - 1];
        if (known.state == rival.state && (known.used & ~rival.used) == 0 &&
            (known.used != rival.used || known.path.steps < rival.path.steps)) {
            return true;
        }
    }
    return false;
}

} // namespace vigil::ai::detail
