// A condition is `!`, `&&` and `||` over *atoms*: comparisons, and other tests. With several atoms, the first
// value has their truths, from which the order of evaluation follows. The compared operands take the other
// values in turn, and start over if there are too many, since it is the last that decide.
#include "watching/evidence.hpp"

#include "core/words.hpp"

#include <vigil/json/names.hpp>

#include <algorithm>
#include <functional>

namespace vigil::ai::detail {
namespace {

constexpr unsigned most_atoms = 64;
constexpr unsigned shared_slots = reason::most_values - 1;

bool is_joint(const expression& part) {
    return part.op == operation::both || part.op == operation::either;
}

const expression& without_negations(const expression& part) {
    return part.op == operation::negation ? without_negations(*part.operands[0]) : part;
}

/// Values that are too large for a cell go in the reason's words, each after its operand's number.
bool goes_in_words(const expression& operand) {
    return operand.type.is_boxed();
}

/// How many atoms and shown operands come before a part, from left to right.
struct atom_place {
    unsigned atom = 0;
    unsigned operand = 0;

    atom_place after(const expression& part) const {
        if (part.op == operation::negation) {
            return after(*part.operands[0]);
        }
        if (is_joint(part)) {
            return after(*part.operands[0]).after(*part.operands[1]);
        }
        const auto shown = [&](std::size_t side) {
            return part.is_comparison() && !part.operands[side]->is_constant() ? 1U : 0U;
        };
        return {atom + 1, operand + shown(0) + shown(1)};
    }
};

unsigned slot_of(unsigned operand, bool has_truths) {
    return has_truths ? 1 + operand % shared_slots : operand;
}

class evidence_taker {
public:
    evidence_taker(block& where, notes& kept, bool has_truths)
        : where_(where), kept_(kept), has_truths_(has_truths) {}

    lanes test(const expression& part, lanes agents, atom_place at) {
        if (agents == 0) {
            return 0;
        }
        if (part.op == operation::negation) {
            return agents & ~test(*part.operands[0], agents, at);
        }
        if (is_joint(part)) {
            const lanes left = test(*part.operands[0], agents, at);
            const bool needs_both = part.op == operation::both;
            const lanes right =
                test(*part.operands[1], needs_both ? left : agents & ~left, at.after(*part.operands[0]));
            return needs_both ? right : left | right;
        }
        const lanes held =
            part.is_comparison() ? compare(part, agents, at.operand) : part.test(where_, agents);
        for (const unsigned lane : each(has_truths_ && at.atom < most_atoms ? held : 0)) {
            kept_.values[0][lane] |= only(at.atom);
        }
        return held;
    }

private:
    lanes compare(const expression& atom, lanes agents, unsigned operand) {
        if (const quick_test& quick = atom.shortcut; quick.keeping != nullptr) {
            return quick.keeping(quick, where_, agents, kept_.values[slot_of(operand, has_truths_)].data());
        }
        std::array<const cell*, 2> sides{};
        std::array<unsigned, 2> masks{};
        for (std::size_t side = 0; side < 2; ++side) {
            const expression& read = *atom.operands[side];
            sides[side] = read.is_constant() ? &read.constant : keep(read, agents, operand++);
            masks[side] = read.is_constant() ? 0 : block_size - 1;
        }
        const auto those = [&](auto holds) {
            lanes found = 0;
            for (const unsigned lane : each(agents)) {
                found |= only_if(holds(sides[0][lane & masks[0]], sides[1][lane & masks[1]]), lane);
            }
            return found;
        };
        const auto ordered = [&](auto holds) {
            return those([holds](cell left, cell right) { return holds(number_in(left), number_in(right)); });
        };
        switch (atom.op) {
        case operation::less:
            return ordered(std::less{});
        case operation::less_or_equal:
            return ordered(std::less_equal{});
        case operation::greater:
            return ordered(std::greater{});
        case operation::greater_or_equal:
            return ordered(std::greater_equal{});
        default:
            return those([&](cell left, cell right) { return apply(atom, left, right, 0) != 0; });
        }
    }

    const cell* keep(const expression& read, lanes agents, unsigned operand) {
        cells& column = kept_.values[slot_of(operand, has_truths_)];
        read.evaluate(where_, agents, column);
        if (goes_in_words(read)) {
            kept_.begin_words(agents);
            for (const unsigned lane : each(agents)) {
                kept_.words[lane].append(1, static_cast<char>(operand));
                if (read.type == value_type::string) {
                    kept_.words[lane] += text_of(where_, column[lane]);
                } else {
                    kept_.words[lane] += to_string(value_in(where_, column[lane], read.type), read.type);
                }
                kept_.words[lane].append(1, '\0');
            }
        }
        return column.data();
    }

    block& where_;
    notes& kept_;
    bool has_truths_;
};

class evidence_reader {
public:
    evidence_reader(const expression& when, const reason& why, const namer& names)
        : when_(when), why_(why), names_(names), has_truths_(is_joint(without_negations(when))) {}

    phrase read() {
        const bool holds = why_.cause == cause::condition_true;
        if (atom_place{}.after(when_).atom > most_atoms) {
            return code(when_) + truth(holds);
        }
        // The first pass finds out which operand was the last to use each value.
        lone_truth_ = holds;
        lone_truth_ = judge(when_, {}).holds == holds ? holds : !holds;
        is_settled_ = true;
        return judge(when_, {}).words;
    }

private:
    struct verdict {
        bool holds = false;
        phrase words;
    };

    static phrase code(const expression& shown) { return {std::string(shown.text), phrase::role::code}; }
    static const char* truth(bool holds) { return holds ? " is true" : " is false"; }

    verdict judge(const expression& part, atom_place at) {
        if (part.op == operation::negation) {
            verdict inner = judge(*part.operands[0], at);
            inner.holds = !inner.holds;
            return inner;
        }
        if (is_joint(part)) {
            const bool decisive = part.op == operation::either;
            verdict left = judge(*part.operands[0], at);
            if (left.holds == decisive) {
                return left;
            }
            const verdict right = judge(*part.operands[1], at.after(*part.operands[0]));
            return right.holds == decisive ? right : verdict{!decisive, left.words + " and " + right.words};
        }
        const bool holds = has_truths_ ? has(why_.values[0], at.atom) : lone_truth_;
        if (part.is_comparison()) {
            return {holds, compare(part, at.operand) + truth(holds)};
        }
        if (part.op == operation::is_set) {
            return {holds, code(*part.operands[0]) + (holds ? " is set" : " is not set")};
        }
        return {holds, code(part) + truth(holds)};
    }

    phrase compare(const expression& atom, unsigned operand) {
        constexpr std::array signs{" < ", " <= ", " > ", " >= ", " == ", " != "};
        const std::array numbers{operand, atom.operands[0]->is_constant() ? operand : operand + 1};
        std::array held{value_of(*atom.operands[0], numbers[0]), value_of(*atom.operands[1], numbers[1])};
        if (held[0] && atom.shortcut.keeps_floats) {
            held[0] = number_cell(widen(static_cast<float>(number_in(*held[0]))));
        }
        // Two numbers that differ must not be shown alike.
        int digits = 3;
        while (digits < 17 && atom.operands[0]->is_numeric() && held[0] && held[1] && held[0] != held[1] &&
               number_text(number_in(*held[0]), digits) == number_text(number_in(*held[1]), digits)) {
            ++digits;
        }
        const auto side = [&](std::size_t index) -> phrase {
            const expression& shown = *atom.operands[index];
            if (shown.is_constant()) {
                return std::string(shown.text);
            }
            return held[index]
                       ? code(shown) + " (" +
                             phrase(show(shown, *held[index], numbers[index], digits), phrase::role::value) +
                             ")"
                       : code(shown);
        };
        return side(0) +
               signs.at(static_cast<std::size_t>(atom.op) - static_cast<std::size_t>(operation::less)) +
               side(1);
    }

    std::optional<cell> value_of(const expression& read, unsigned operand) {
        if (read.is_constant()) {
            return read.constant;
        }
        const unsigned slot = slot_of(operand, has_truths_);
        if (!is_settled_) {
            last_user_[slot] = operand;
        }
        return last_user_[slot] == operand ? std::optional(why_.values[slot]) : std::nullopt;
    }

    std::string_view words_for(unsigned operand) const {
        for (std::string_view rest = why_.words; !rest.empty();) {
            const std::size_t end = std::min(rest.find('\0', 1), rest.size());
            if (rest.front() == static_cast<char>(operand)) {
                return rest.substr(1, end - 1);
            }
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        return {};
    }

    std::string show(const expression& shown, cell held, unsigned operand, int digits) const {
        if (shown.type == value_type::string) {
            return json::quote(words_for(operand));
        }
        if (goes_in_words(shown)) {
            return std::string(words_for(operand));
        }
        if (shown.type == value_type::number) {
            return number_text(number_in(held), digits);
        }
        block nowhere; // What is not in the words is whole in its cell.
        return to_string(value_in(nowhere, held, shown.type), names_);
    }

    const expression& when_;
    const reason& why_;
    const namer& names_;
    bool has_truths_;
    bool lone_truth_ = false;
    bool is_settled_ = false;
    std::array<unsigned, reason::most_values> last_user_{};
};

} // namespace

unsigned evidence_size(const expression& when) {
    const atom_place end = atom_place{}.after(when);
    return end.atom > 1 ? 1 + std::min(end.operand, shared_slots) : end.operand;
}

lanes test_with_evidence(const expression& when, block& where, lanes agents, notes& kept) {
    const bool has_truths = is_joint(without_negations(when));
    for (unsigned index = 0; has_truths && index < kept.value_count; ++index) {
        for (const unsigned lane : each(agents)) {
            kept.values[index][lane] = 0;
        }
    }
    kept.valued |= agents;
    return evidence_taker(where, kept, has_truths).test(when, agents, {});
}

phrase describe_evidence(const expression& when, const reason& why, const namer& names) {
    return evidence_reader(when, why, names).read();
}

} // namespace vigil::ai::detail
