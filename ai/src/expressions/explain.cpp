#include "core/words.hpp"
#include "pool/pool.hpp"

namespace vigil::ai::detail {
namespace {

struct verdict {
    bool holds = false;
    std::string words;
};

/// Evaluates in the order that a real test does, so that `random` gives the same numbers.
class explainer {
public:
    explainer(block& where, unsigned lane, const namer& names) : where_(where), lane_(lane), names_(names) {}

    verdict judge(const expression& when) {
        if (when.op == operation::negation) {
            verdict inner = judge(*when.operands[0]);
            inner.holds = !inner.holds;
            return inner;
        }
        if (when.op == operation::both || when.op == operation::either) {
            const bool decisive = when.op == operation::either;
            verdict left = judge(*when.operands[0]);
            if (left.holds == decisive) {
                return left;
            }
            const verdict right = judge(*when.operands[1]);
            return right.holds == decisive ? right : verdict{!decisive, left.words + " and " + right.words};
        }
        if (when.is_comparison()) {
            return compare(when);
        }
        const bool holds = evaluate_one(when, where_, lane_) != 0;
        if (when.op == operation::is_set) {
            return {holds, quoted(*when.operands[0]) + (holds ? " is set" : " is not set")};
        }
        return {holds, quoted(when) + (holds ? " is true" : " is false")};
    }

private:
    static std::string quoted(const expression& shown) { return '`' + std::string(shown.text) + '`'; }

    verdict compare(const expression& when) {
        constexpr std::array signs{" < ", " <= ", " > ", " >= ", " == ", " != "};
        const cell left = evaluate_one(*when.operands[0], where_, lane_);
        const cell right = evaluate_one(*when.operands[1], where_, lane_);
        const bool holds = apply(when, left, right, 0) != 0;
        // Two numbers that differ must not be shown alike.
        int digits = 3;
        while (digits < 17 && when.operands[0]->is_numeric() && left != right &&
               number_text(number_in(left), digits) == number_text(number_in(right), digits)) {
            ++digits;
        }
        return {holds,
                side(*when.operands[0], left, digits) +
                    signs.at(static_cast<std::size_t>(when.op) - static_cast<std::size_t>(operation::less)) +
                    side(*when.operands[1], right, digits) + (holds ? " is true" : " is false")};
    }

    std::string side(const expression& shown, cell held, int digits) {
        if (shown.is_constant()) {
            return std::string(shown.text);
        }
        return quoted(shown) + " (" +
               (shown.type == value_type::number
                    ? number_text(number_in(held), digits)
                    : to_string(value_in(where_, held, shown.type), shown.type, names_)) +
               ')';
    }

    block& where_;
    unsigned lane_;
    const namer& names_;
};

} // namespace

std::string explain(const expression& when, block& where, unsigned lane, const namer& names) {
    const std::uint64_t stream = where.streams[lane];
    verdict found = explainer(where, lane, names).judge(when);
    where.streams[lane] = stream;
    return std::move(found.words);
}

value value_in(block& where, cell held, const data_type& type) {
    static const value_store nothing;
    return (type.is_boxed() ? where.owner->values : nothing).value_of(held, type);
}

} // namespace vigil::ai::detail
