#include "expressions/parser.hpp"

#include "core/hash.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

namespace vigil::ai::detail {
namespace {

/// Bounds the work and the stack that one evaluation takes.
constexpr std::uint32_t max_expression_size = 1000;

struct binary_operator {
    std::string_view sign;
    int precedence;
    operation op;
};

constexpr int ordering_precedence = 4;

// A sign comes before any that is its first character.
constexpr std::array<binary_operator, 12> binary_operators{{
    {"||", 1, operation::either},
    {"&&", 2, operation::both},
    {"==", 3, operation::equal},
    {"!=", 3, operation::unequal},
    {"<=", ordering_precedence, operation::less_or_equal},
    {">=", ordering_precedence, operation::greater_or_equal},
    {"<", ordering_precedence, operation::less},
    {">", ordering_precedence, operation::greater},
    {"+", 5, operation::add},
    {"-", 5, operation::subtract},
    {"*", 6, operation::multiply},
    {"/", 6, operation::divide},
}};

struct function_form {
    std::string_view name;
    operation op;
    std::size_t arguments;
    value_type takes = value_type::number;
    value_type gives = value_type::number;
};

constexpr std::array<function_form, 11> function_forms{{
    {"min", operation::min, 2},
    {"max", operation::max, 2},
    {"abs", operation::abs, 1},
    {"clamp", operation::clamp, 3},
    {"pow", operation::pow, 2},
    {"ramp", operation::ramp, 3},
    {"logistic", operation::logistic, 3},
    {"random", operation::random, 2},
    {"distance", operation::distance, 2, value_type::point},
    {"point", operation::make_point, 2, value_type::number, value_type::point},
    {"is_set", operation::is_set, 1, value_type::point, value_type::boolean},
}};

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
    return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

class expression_parser {
public:
    expression_parser(std::string_view text, const expression_site& site)
        : source_(std::make_shared<const std::string>(text)), text_(*source_), site_(site) {}

    const expression& parse(std::optional<value_type> wanted) {
        const expression& whole = binary(1);
        if (skip_spaces() < text_.size()) {
            unexpected("an operator");
        }
        if (wanted) {
            require(whole, *wanted);
        }
        return whole;
    }

private:
    using operand_list = std::array<const expression*, 3>;

    std::size_t skip_spaces() {
        at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return at_;
    }

    bool accept(std::string_view sign) {
        const bool found = text_.substr(skip_spaces()).starts_with(sign);
        at_ += found ? sign.size() : 0;
        return found;
    }

    void expect(std::string_view sign) {
        if (!accept(sign)) {
            unexpected(json::quote(sign));
        }
    }

    [[noreturn]] void unexpected(const std::string& wanted) const {
        const std::string_view rest = text_.substr(at_);
        expression_error error{"expected " + wanted + " in " + json::quote(text_) + ", found " +
                               (rest.empty() ? "its end" : json::quote(rest))};
        constexpr std::array<std::array<std::string_view, 2>, 5> slips{
            {{"=", "=="}, {"&", "&&"}, {"|", "||"}, {"and ", "&&"}, {"or ", "||"}}};
        for (const auto& [written, meant] : slips) {
            if (rest.starts_with(written)) {
                error.fix = "did you mean " + json::quote(meant) + '?';
            }
        }
        throw expression_error(std::move(error));
    }

    static void require(const expression& given, value_type wanted) {
        if (given.fits(wanted)) {
            return;
        }
        std::string fix;
        if (wanted == value_type::boolean && given.type != value_type::string) {
            fix = given.is_numeric() ? "compare it with something, as in > 0" : "use is_set(...)";
        }
        throw expression_error{"expected " + with_article(wanted) + ", but " + json::quote(given.text) +
                                   " is " + with_article(given.type),
                               fix};
    }

    expression& make(std::size_t start, operation op, value_type type, const operand_list& operands = {}) {
        expression& made = site_.store.emplace_back();
        made.op = op;
        made.type = type;
        made.operands = operands;
        made.source = source_;
        made.text = text_.substr(start, text_.find_last_not_of(" \t\r\n", at_ - 1) + 1 - start);
        for (const expression* operand : operands) {
            made.size += operand ? operand->size : 0;
        }
        if (made.size > max_expression_size) {
            throw expression_error{"the expression has more than the limit of " +
                                   std::to_string(max_expression_size) + " parts"};
        }
        made.simplify();
        return made;
    }

    const expression& constant(std::size_t start, value_type type, cell held) {
        expression& made = make(start, operation::constant, type);
        made.constant = held;
        return made;
    }

    const expression& binary(int least_precedence) {
        const std::size_t start = skip_spaces();
        const expression* left = &unary();
        for (bool follows_ordering = false;;) {
            const std::string_view rest = text_.substr(skip_spaces());
            const auto* const found =
                std::find_if(binary_operators.begin(), binary_operators.end(),
                             [&](const auto& each) { return rest.starts_with(each.sign); });
            if (found == binary_operators.end() || found->precedence < least_precedence) {
                return *left;
            }
            // Read from the left, 1 < x < 3 would compare a boolean with 3, and always hold.
            const bool is_ordering = found->precedence == ordering_precedence;
            if (std::exchange(follows_ordering, is_ordering) && is_ordering) {
                throw expression_error{"comparisons cannot be chained in " + json::quote(text_),
                                       "join them, as in 1 < x && x < 3"};
            }
            at_ += found->sign.size();
            left = &join(start, found->op, *left, binary(found->precedence + 1));
        }
    }

    const expression& join(std::size_t start, operation op, const expression& left, const expression& right) {
        const auto joined = [&](operation chosen, value_type first, value_type second,
                                value_type gives) -> const expression& {
            require(left, first);
            require(right, second);
            return make(start, chosen, gives, {&left, &right});
        };
        using enum value_type;
        if (op == operation::both || op == operation::either) {
            return joined(op, boolean, boolean, boolean);
        }
        if (op == operation::equal || op == operation::unequal) {
            const value_type common = left.is_numeric() ? number : (left.is_none() ? right : left).type;
            return joined(op, common, common, boolean);
        }
        if (op <= operation::greater_or_equal) {
            return joined(op, number, number, boolean);
        }
        if (left.type == point && op == operation::multiply) {
            return joined(operation::scale_point, point, number, point);
        }
        if (left.type == point && op != operation::divide) {
            return joined(op == operation::add ? operation::add_points : operation::subtract_points, point,
                          point, point);
        }
        return joined(op, number, number, number);
    }

    const expression& unary() {
        if (depth_++ > max_expression_depth) {
            throw expression_error{"the expression is nested deeper than the limit of " +
                                   std::to_string(max_expression_depth)};
        }
        const std::size_t start = skip_spaces();
        const bool negated = accept("!");
        const expression* result = nullptr;
        if (negated || accept("-")) {
            const value_type type = negated ? value_type::boolean : value_type::number;
            const expression& operand = unary();
            require(operand, type);
            result = &make(start, negated ? operation::negation : operation::negative, type, {&operand});
        } else {
            result = &primary();
            if (const bool is_x = accept(".x"); is_x || accept(".y")) {
                require(*result, value_type::point);
                result = &make(start, is_x ? operation::x : operation::y, value_type::number, {result});
            }
        }
        --depth_;
        return *result;
    }

    const expression& primary() {
        const std::size_t start = at_;
        if (accept("(")) {
            const expression& inner = binary(1);
            expect(")");
            return inner;
        }
        if (accept("[")) {
            return call(start, "point", "]");
        }
        if (accept("'") || accept("\"")) {
            return string(start);
        }
        if (at_ < text_.size() && (is_digit(text_[at_]) || text_[at_] == '.')) {
            double number = 0;
            const auto read = std::from_chars(text_.data() + at_, text_.data() + text_.size(), number);
            if (read.ec != std::errc{}) {
                unexpected("a number");
            }
            at_ = static_cast<std::size_t>(read.ptr - text_.data());
            return constant(start, value_type::number, number_cell(number));
        }
        while (at_ < text_.size() && (is_name_letter(text_[at_]) || text_[at_] == '.')) {
            ++at_;
        }
        if (at_ == start) {
            unexpected("a value");
        }
        const std::string_view name = text_.substr(start, at_ - start);
        return accept("(") ? call(start, name, ")") : named(start, name);
    }

    const expression& string(std::size_t start) {
        const std::size_t close = text_.find(text_[start], at_);
        if (close == std::string_view::npos) {
            at_ = text_.size();
            unexpected("a closing quote");
        }
        const std::string& literal = site_.texts.emplace_back(text_.substr(at_, close - at_));
        at_ = close + 1;
        return constant(start, value_type::string, text_cell(literal));
    }

    const expression& named(std::size_t start, std::string_view name) {
        if (name == "true" || name == "false") {
            return constant(start, value_type::boolean, number_cell(name == "true"));
        }
        if (name == "none") {
            return constant(start, value_type::point, unset_cell);
        }
        const expression* found = site_.find(name);
        if (found == nullptr && (name.ends_with(".x") || name.ends_with(".y"))) {
            name.remove_suffix(2);
            at_ = start + name.size();
            found = site_.find(name);
        }
        if (found == nullptr) {
            throw site_.unknown(name);
        }
        return *found;
    }

    const expression& call(std::size_t start, std::string_view name, std::string_view closer) {
        const auto* const form = std::find_if(function_forms.begin(), function_forms.end(),
                                              [&](const function_form& each) { return each.name == name; });
        if (form == function_forms.end()) {
            json::name_list names;
            for (const function_form& each : function_forms) {
                names.push_back(each.name);
            }
            throw expression_error{"unknown function " + json::quote(name), json::suggest(name, names)};
        }
        operand_list arguments{};
        std::size_t count = 0;
        do {
            const expression& argument = binary(1);
            if (form->op != operation::is_set || argument.type != value_type::entity) {
                require(argument, form->takes);
            }
            if (count == 2 && (form->op == operation::min || form->op == operation::max)) {
                arguments[0] = &make(start, form->op, form->gives, arguments);
                count = 1;
            }
            arguments[std::min(count++, arguments.size() - 1)] = &argument;
        } while (accept(","));
        expect(closer);
        if (count != form->arguments) {
            throw expression_error{std::string(name) + " takes " + std::to_string(form->arguments) +
                                   (form->arguments == 1 ? " argument, not " : " arguments, not ") +
                                   std::to_string(count)};
        }
        return make(start, form->op, form->gives, arguments);
    }

    std::shared_ptr<const std::string> source_;
    std::string_view text_;
    const expression_site& site_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
};

} // namespace

const expression* expression_site::find(std::string_view name) const {
    for (const symbols* table : {&own, &common}) {
        if (const auto found = table->find(name); found != table->end()) {
            return found->second;
        }
    }
    return nullptr;
}

expression_error expression_site::unknown(std::string_view name) const {
    expression_error error{"unknown key " + json::quote(name),
                           "declare it under \"blackboard\" or \"shared\", or put text in 'single quotes'"};
    if (name == "not") {
        error.fix = R"(did you mean "!"?)";
    } else if (suggests) {
        json::name_list names{"true", "false", "none"};
        for (const symbols* table : {&own, &common}) {
            for (const auto& [known, reader] : *table) {
                names.push_back(known);
            }
        }
        if (json::nearest_name(name, names)) {
            error.fix = json::suggest(name, names);
        }
    }
    return error;
}

const expression& parse_expression(std::string_view text, std::optional<value_type> wanted,
                                   const expression_site& site) {
    return expression_parser(text, site).parse(wanted);
}

bool is_identifier(std::string_view name, bool with_dots) {
    return !name.empty() && !is_digit(name.front()) && name.front() != '.' && name != "true" &&
           name != "false" && name != "none" && std::all_of(name.begin(), name.end(), [&](char letter) {
               return is_name_letter(letter) || (with_dots && letter == '.');
           });
}

std::string with_article(value_type type) {
    return (type == value_type::entity ? "an " : "a ") + std::string(to_string(type));
}

} // namespace vigil::ai::detail
