#include "core/hash.hpp"
#include "pool/pool.hpp"

#include <vigil/maths.hpp>

#include <algorithm>
#include <functional>
#include <limits>

namespace vigil::ai::detail {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

double ramp_between(double x, double from, double to) {
    if (from == to) {
        return x >= to ? 1 : 0;
    }
    return std::clamp((x - from) / (to - from), 0.0, 1.0);
}

/// With the sign of the period, so that -1 on a clock of 24 is 23.
double wrapped(double number, double period) {
    const double rest = std::fmod(number, period);
    return rest != 0 && (rest < 0) != (period < 0) ? rest + period : rest + 0.0;
}

double distance_between(const point& from, const point& to) {
    if (!from || !to) {
        return infinite;
    }
    const double across = double{from->x} - double{to->x};
    const double down = double{from->y} - double{to->y};
    return std::sqrt(across * across + down * down);
}

bool are_equal(const expression& left, cell first, cell second) {
    if (left.is_numeric()) {
        return number_in(first) == number_in(second);
    }
    return left.type == value_type::point ? point_in(first) == point_in(second) : first == second;
}

template <class Use>
auto with_ordering(operation op, Use use) {
    switch (op) {
    case operation::less:
        return use(std::less{});
    case operation::less_or_equal:
        return use(std::less_equal{});
    case operation::greater:
        return use(std::greater{});
    default:
        return use(std::greater_equal{});
    }
}

/// Calls `use` with the operation as a function of three cells, so that the choice is made once for a loop.
template <class Use>
auto with_function(const expression& applied, Use use) {
    const auto numeric = [&](auto function) {
        return use([function](cell a, cell b, cell c) {
            return number_cell(static_cast<double>(function(number_in(a), number_in(b), number_in(c))));
        });
    };
    const auto geometric = [&](auto function) {
        return use([function](cell a, cell b, cell) { return function(point_in(a), point_in(b)); });
    };
    switch (applied.op) {
    case operation::copy:
        return use([](cell a, cell, cell) { return a; });
    case operation::negation:
        return numeric([](double a, double, double) { return a == 0; });
    case operation::less:
    case operation::less_or_equal:
    case operation::greater:
    case operation::greater_or_equal:
        return with_ordering(applied.op, [&](auto holds) {
            return numeric([holds](double a, double b, double) { return holds(a, b); });
        });
    case operation::equal:
    case operation::unequal:
        return use([&](cell a, cell b, cell) {
            return number_cell(are_equal(*applied.operands[0], a, b) == (applied.op == operation::equal));
        });
    case operation::is_set:
        return use([](cell a, cell, cell) { return number_cell(a != unset_cell); });
    case operation::negative:
        return numeric([](double a, double, double) { return -a; });
    case operation::add:
        return numeric([](double a, double b, double) { return a + b; });
    case operation::subtract:
        return numeric([](double a, double b, double) { return a - b; });
    case operation::multiply:
        return numeric([](double a, double b, double) { return a * b; });
    case operation::divide:
        return numeric([](double a, double b, double) { return a / b; });
    case operation::remainder:
        return numeric([](double a, double b, double) { return wrapped(a, b); });
    case operation::floor:
        return numeric([](double a, double, double) { return std::floor(a); });
    case operation::ceil:
        return numeric([](double a, double, double) { return std::ceil(a); });
    case operation::round:
        return numeric([](double a, double, double) { return std::round(a); });
    case operation::sqrt:
        return numeric([](double a, double, double) { return std::sqrt(a); });
    case operation::min:
        return numeric([](double a, double b, double) { return std::min(a, b); });
    case operation::max:
        return numeric([](double a, double b, double) { return std::max(a, b); });
    case operation::abs:
        return numeric([](double a, double, double) { return std::abs(a); });
    case operation::clamp:
        return numeric([](double a, double low, double high) { return std::min(std::max(a, low), high); });
    case operation::pow:
        return numeric([](double a, double b, double) { return maths::pow(a, b); });
    case operation::ramp:
        return numeric([](double x, double from, double to) { return ramp_between(x, from, to); });
    case operation::logistic:
        return numeric(
            [](double x, double middle, double slope) { return 1 / (1 + maths::exp(slope * (middle - x))); });
    case operation::distance:
        return geometric([](point a, point b) { return number_cell(distance_between(a, b)); });
    case operation::x:
        return geometric([](point a, point) { return number_cell(widen(a.value_or(vec2{}).x)); });
    case operation::y:
        return geometric([](point a, point) { return number_cell(widen(a.value_or(vec2{}).y)); });
    case operation::add_points:
        return geometric([](point a, point b) { return a && b ? point_cell(*a + *b) : unset_cell; });
    case operation::subtract_points:
        return geometric([](point a, point b) { return a && b ? point_cell(*a - *b) : unset_cell; });
    case operation::scale_point:
        return use([](cell a, cell b, cell) {
            return a == unset_cell ? a : point_cell(*point_in(a) * static_cast<float>(number_in(b)));
        });
    case operation::make_point:
    default:
        return use([](cell a, cell b, cell) {
            return point_cell(vec2{static_cast<float>(number_in(a)), static_cast<float>(number_in(b))});
        });
    }
}

/// An operand's values, which are read in place where they can be.
class operand_values {
public:
    operand_values(const expression* operand, block& where, lanes agents, cells& room) {
        if (operand == nullptr) {
            return;
        }
        if (operand->is_constant()) {
            values_ = &operand->constant;
            return;
        }
        lane_mask_ = block_size - 1;
        if (operand->op == operation::own_key) {
            values_ = where[operand->values];
        } else {
            operand->evaluate(where, agents, room);
            values_ = room.data();
        }
    }

    cell operator[](unsigned lane) const { return values_[lane & lane_mask_]; }

private:
    static constexpr cell absent = 0;
    const cell* values_ = &absent;
    unsigned lane_mask_ = 0;
};

void evaluate_operation(const expression& applied, block& where, lanes agents, cells& results) {
    cells second_room;
    cells third_room;
    const operand_values a(applied.operands[0], where, agents, results);
    const operand_values b(applied.operands[1], where, agents, second_room);
    const operand_values c(applied.operands[2], where, agents, third_room);
    if (applied.op == operation::random) {
        for (const unsigned lane : each(agents)) {
            const double low = number_in(a[lane]);
            results[lane] = number_cell(low + (number_in(b[lane]) - low) * draw(where.streams[lane]));
        }
        return;
    }
    with_function(applied, [&](auto function) {
        for (const unsigned lane : each(agents)) {
            results[lane] = function(a[lane], b[lane], c[lane]);
        }
    });
}

template <class Test>
lanes those_of(lanes agents, Test passes) {
    lanes passed = 0;
    for (const unsigned lane : each(agents)) {
        passed |= only_if(passes(lane), lane);
    }
    return passed;
}

/// Gives the set at once, with no list of truths in between.
lanes test_ordering(const expression& applied, block& where, lanes agents) {
    cells left_room;
    cells right_room;
    const operand_values left(applied.operands[0], where, agents, left_room);
    const operand_values right(applied.operands[1], where, agents, right_room);
    return with_ordering(applied.op, [&](auto holds) {
        return those_of(agents,
                        [&](unsigned lane) { return holds(number_in(left[lane]), number_in(right[lane])); });
    });
}

/// The first float in that direction which is worth as much as the number.
float float_toward(double number, float direction) {
    const auto nearest = static_cast<float>(number);
    const bool falls_short = direction > 0 ? widen(nearest) < number : widen(nearest) > number;
    return falls_short ? std::nextafter(nearest, direction) : nearest;
}

/// Nobody is asked about an unset entity.
void read_fact(const expression& asked, block& where, lanes agents, cells& results) {
    lanes unanswered = 0;
    if (asked.op == operation::fact_about) {
        asked.operands[0]->evaluate(where, agents, results);
        unanswered = those_of(agents, [&](unsigned lane) { return results[lane] == unset_cell; });
    }
    unanswered |= asked.fact->read(where, agents & ~unanswered, results.data());
    for (const unsigned lane : each(unanswered)) {
        results[lane] = asked.constant;
    }
}

lanes true_among(lanes agents, const cell* values) {
    return those_of(agents, [&](unsigned lane) { return values[lane] != 0; });
}

const expression& subject_of(const auto& test) {
    return *static_cast<const expression*>(test.subject);
}

lanes expression_holds_for(const quick_test& test, block_view& where, lanes agents) {
    return subject_of(test).test(static_cast<block&>(where), agents);
}

bool expression_holds(const lone_test& test, block_view& where, unsigned lane, const void*, entity) {
    return subject_of(test).test(static_cast<block&>(where), only(lane)) != 0;
}

template <bool IsAbove>
struct key_test {
    static bool passes(cell held, double limit) {
        return IsAbove ? number_in(held) > limit : number_in(held) < limit;
    }

    static bool holds(const lone_test& test, block_view& where, unsigned lane, const void*, entity) {
        return passes(static_cast<block&>(where)[subject_of(test).values][lane], test.limit.as_double);
    }

    static lanes those(const quick_test& test, block_view& where, lanes agents) {
        const cell* const values = static_cast<block&>(where)[subject_of(test).values];
        return those_of(agents, [&](unsigned lane) { return passes(values[lane], test.limit.as_double); });
    }

    static quick_test of(const expression& key, const bound& limit) {
        return {those, take_test<holds>, &key, limit};
    }
};

} // namespace

cell apply(const expression& applied, cell first, cell second, cell third) {
    return with_function(applied, [&](auto function) { return function(first, second, third); });
}

void expression::evaluate(block& where, lanes agents, cells& results) const {
    const auto fill = [&](auto read) {
        for (const unsigned lane : each(agents)) {
            results[lane] = read(lane);
        }
    };
    switch (op) {
    case operation::constant:
        return fill([&](unsigned) { return constant; });
    case operation::own_key:
        return fill([held = where[values]](unsigned lane) { return held[lane]; });
    case operation::shared_key:
        return fill([&](unsigned lane) { return where.owner->load_shared(*this, where, lane); });
    case operation::fact:
    case operation::fact_about:
        return read_fact(*this, where, agents, results);
    case operation::self:
        return fill([&](unsigned lane) { return where.entities[lane].id; });
    case operation::both:
    case operation::either:
        return fill([passed = test(where, agents)](unsigned lane) { return number_cell(has(passed, lane)); });
    default:
        return op >= operation::make_list ? evaluate_compound(*this, where, agents, results)
                                          : evaluate_operation(*this, where, agents, results);
    }
}

lanes expression::test_in_full(block& where, lanes agents) const {
    switch (op) {
    case operation::constant:
        return constant != 0 ? agents : 0;
    case operation::own_key:
        return true_among(agents, where[values]);
    case operation::negation:
        return agents & ~operands[0]->test(where, agents);
    case operation::both: {
        const lanes passed = operands[0]->test(where, agents);
        return passed == 0 ? 0 : operands[1]->test(where, passed);
    }
    case operation::either: {
        const lanes passed = operands[0]->test(where, agents);
        return passed == agents ? agents : passed | operands[1]->test(where, agents & ~passed);
    }
    case operation::less:
    case operation::less_or_equal:
    case operation::greater:
    case operation::greater_or_equal:
        return test_ordering(*this, where, agents);
    default:
        cells results;
        evaluate(where, agents, results);
        return true_among(agents, results.data());
    }
}

quick_test expression::compiled_test() const {
    if (op == operation::own_key) {
        return key_test<true>::of(*this, {});
    }
    return shortcut.those != nullptr ? shortcut
                                     : quick_test{expression_holds_for, take_test<expression_holds>, this};
}

void expression::simplify() {
    if (op == operation::fact && type == value_type::boolean) {
        shortcut = fact->quick(true, {});
    }
    if (op <= operation::self || op >= operation::make_list || op == operation::random ||
        op == operation::both || op == operation::either) {
        return;
    }
    if (std::all_of(operands.begin(), operands.end(),
                    [](const expression* operand) { return operand == nullptr || operand->is_constant(); })) {
        const auto held = [&](std::size_t index) { return operands[index] ? operands[index]->constant : 0; };
        constant = apply(*this, held(0), held(1), held(2));
        op = operation::constant;
        operands = {};
    } else if (op >= operation::less && op <= operation::greater_or_equal &&
               operands[0]->type == value_type::number && operands[1]->is_constant() &&
               std::abs(number_in(operands[1]->constant)) < std::numeric_limits<float>::max()) {
        const expression& read = *operands[0];
        const double written = number_in(operands[1]->constant);
        const bool above = op >= operation::greater;
        const bool inclusive = op == operation::less_or_equal || op == operation::greater_or_equal;
        const double strict = inclusive ? std::nextafter(written, above ? -infinite : infinite) : written;
        const bound limit{strict, float_toward(strict, above ? -HUGE_VALF : HUGE_VALF)};
        if (read.op == operation::fact) {
            shortcut = read.fact->quick(above, limit);
        } else if (read.op == operation::own_key) {
            shortcut = above ? key_test<true>::of(read, limit) : key_test<false>::of(read, limit);
        }
    }
}

interval bounds_of(const expression& bounded) {
    if (bounded.is_constant()) {
        return {number_in(bounded.constant), number_in(bounded.constant)};
    }
    if (bounded.op == operation::both || bounded.op == operation::either ||
        bounded.op == operation::negation) {
        const interval a = bounds_of(*bounded.operands[0]);
        if (bounded.op == operation::negation) {
            return {1 - a.most, 1 - a.least};
        }
        const interval b = bounds_of(*bounded.operands[1]);
        return bounded.op == operation::both ? interval{a.least * b.least, a.most * b.most}
                                             : interval{std::max(a.least, b.least), std::max(a.most, b.most)};
    }
    if (bounded.type == value_type::boolean || bounded.op == operation::ramp ||
        bounded.op == operation::logistic) {
        return {0, 1};
    }
    const auto operand = [&](std::size_t index) { return bounds_of(*bounded.operands[index]); };
    switch (bounded.op) {
    case operation::count:
        return {0, infinite};
    case operation::clamp:
    case operation::random: {
        const std::size_t from = bounded.op == operation::clamp ? 1 : 0;
        const interval a = operand(from);
        const interval b = operand(from + 1);
        return {std::min(a.least, b.least), std::max(a.most, b.most)};
    }
    case operation::add:
    case operation::subtract:
    case operation::multiply:
    case operation::min:
    case operation::max: {
        // Each of these has its extremes at the corners.
        const interval a = operand(0);
        const interval b = operand(1);
        interval found{infinite, -infinite};
        for (const double left : {a.least, a.most}) {
            for (const double right : {b.least, b.most}) {
                const double corner = number_in(apply(bounded, number_cell(left), number_cell(right), 0));
                if (std::isnan(corner)) {
                    return {-infinite, infinite};
                }
                found = {std::min(found.least, corner), std::max(found.most, corner)};
            }
        }
        return found;
    }
    default:
        return {-infinite, infinite};
    }
}

} // namespace vigil::ai::detail
