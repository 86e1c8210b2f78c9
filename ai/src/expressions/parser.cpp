#include "expressions/parser.hpp"

#include "expressions/typing.hpp"

#include <vigil/ai/load.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai::detail {
namespace {

struct binary_operator {
    std::string_view sign;
    int precedence;
    operation op;
};

constexpr int ordering_precedence = 4;

// A sign comes before any that is its first character.
constexpr std::array<binary_operator, 13> binary_operators{{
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
    {"%", 6, operation::remainder},
}};

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Reads the likes of `12`, `.5` and `1e-3`, by way of the stricter form that JSON has.
std::optional<double> take_number(std::string_view text, std::size_t& at) {
    std::size_t end = at;
    const auto digits = [&] {
        const std::size_t start = end;
        end = std::min(text.find_first_not_of("0123456789", end), text.size());
        return text.substr(start, end - start);
    };
    const auto accept = [&](std::string_view letters) {
        const bool found = end < text.size() && letters.find(text[end]) != letters.npos;
        end += found ? 1 : 0;
        return found;
    };
    const std::string_view whole = digits();
    const std::string_view fraction = accept(".") ? digits() : "";
    if (whole.empty() && fraction.empty()) {
        return std::nullopt;
    }
    const std::size_t exponent = end;
    if (accept("eE")) {
        accept("+-");
        if (digits().empty()) {
            end = exponent;
        }
    }
    const std::size_t lead = whole.find_first_not_of('0');
    const std::string strict = std::string(lead == whole.npos ? "0" : whole.substr(lead)) + '.' +
                               std::string(fraction) + '0' +
                               std::string(text.substr(exponent, end - exponent));
    const std::optional<double> read = json::parse_number(strict);
    at = read ? end : at;
    return read;
}

/// The name before its last dot, or nothing.
std::string_view shorter_name(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    return name.substr(0, dot == name.npos ? 0 : dot);
}

/// After an error it sees no more text, and so unwinds.
class expression_parser {
public:
    using expectation = std::optional<data_type>;

    expression_parser(expression_typer& typer, const expression_site& site)
        : typer_(typer), text_(*typer.source), site_(site) {}

    const expression& parse(const expectation& wanted) {
        const expression& whole = binary(1, wanted);
        if (!rest().empty()) {
            unexpected("an operator");
        }
        if (wanted) {
            typer_.require(whole, *wanted);
        }
        return whole;
    }

private:
    std::size_t skip_spaces() {
        at_ = typer_.error ? text_.size() : std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        return at_;
    }

    std::string_view rest() { return text_.substr(skip_spaces()); }

    std::string_view text_from(std::size_t start) const {
        const std::string_view read = text_.substr(start, at_ - start);
        return read.substr(0, read.find_last_not_of(" \t\r\n") + 1);
    }

    bool accept(std::string_view sign) {
        const bool found = rest().starts_with(sign);
        at_ += found ? sign.size() : 0;
        return found;
    }

    void expect(std::string_view sign) {
        if (!accept(sign)) {
            unexpected(json::quote(sign));
        }
    }

    const expression& unexpected(const std::string& wanted) {
        const std::string_view found = rest();
        std::string fix;
        constexpr std::array<std::array<std::string_view, 2>, 5> slips{
            {{"=", "=="}, {"&", "&&"}, {"|", "||"}, {"and ", "&&"}, {"or ", "||"}}};
        for (const auto& [written, meant] : slips) {
            if (found.starts_with(written)) {
                fix = "did you mean " + json::quote(meant) + '?';
            }
        }
        return typer_.fail("expected " + wanted + " in " + json::quote(text_) + ", found " +
                               (found.empty() ? "its end" : json::quote(found)),
                           fix);
    }

    const expression& binary(int least_precedence, const expectation& expected) {
        const std::size_t start = skip_spaces();
        const expression* left = &unary(expected);
        for (bool follows_ordering = false;;) {
            const auto found =
                std::find_if(binary_operators.begin(), binary_operators.end(),
                             [next = rest()](const auto& each) { return next.starts_with(each.sign); });
            if (found == binary_operators.end() || found->precedence < least_precedence) {
                return *left;
            }
            // Read from the left, 1 < x < 3 would compare a boolean with 3, and always hold.
            const bool is_ordering = found->precedence == ordering_precedence;
            if (std::exchange(follows_ordering, is_ordering) && is_ordering) {
                return typer_.fail("comparisons cannot be chained in " + json::quote(text_),
                                   "join them, as in 1 < x && x < 3");
            }
            at_ += found->sign.size();
            const expression& right = binary(found->precedence + 1, left->type);
            left = &typer_.join(text_from(start), found->op, *left, right);
        }
    }

    const expression& unary(const expectation& expected) {
        if (depth_ > max_expression_depth) {
            return typer_.fail("the expression is nested deeper than the limit of " +
                               std::to_string(max_expression_depth));
        }
        ++depth_;
        const std::size_t start = skip_spaces();
        const bool negated = accept("!");
        const expression* result = nullptr;
        if (negated || accept("-")) {
            const expression& operand = unary({});
            result = &typer_.prefix(text_from(start), negated ? operation::negation : operation::negative,
                                    operand);
        } else {
            result = &with_suffixes(start, primary(expected));
        }
        --depth_;
        return *result;
    }

    /// `.field`, `.fact` and `[index]`.
    const expression& with_suffixes(std::size_t start, const expression& owner) {
        for (const expression* result = &owner;;) {
            if (accept("[")) {
                const expression& index = binary(1, {});
                expect("]");
                result = &typer_.item(text_from(start), *result, index);
            } else if (accept(".")) {
                const json::name_list known = typer_.members_of(*result);
                const std::string_view name = longest_name([&](std::string_view each) {
                    return std::find(known.begin(), known.end(), each) != known.end();
                });
                result = &typer_.member(text_from(start), *result, name);
            } else {
                return *result;
            }
        }
    }

    /// Names may have dots, so this takes as many of them as it can. If none is known, it takes all.
    template <class IsKnown>
    std::string_view longest_name(IsKnown is_known) {
        constexpr std::size_t most_dots = 16;
        const std::size_t start = at_;
        for (std::size_t dots = 0; at_ < text_.size() && (is_name_letter(text_[at_]) ||
                                                          (text_[at_] == '.' && ++dots < most_dots));) {
            ++at_;
        }
        for (std::string_view name = text_from(start); !name.empty(); name = shorter_name(name)) {
            if (is_known(name)) {
                at_ = start + name.size();
                break;
            }
        }
        return text_from(start);
    }

    const expression& primary(const expectation& expected) {
        const std::size_t start = at_;
        if (accept("(")) {
            const expression& inner = binary(1, expected);
            expect(")");
            return inner;
        }
        if (accept("[")) {
            const std::vector<const expression*> items =
                list_until("]", [&](const auto& before) -> expectation {
                    if (expected == value_type::record && before.size() < expected->host->fields.size()) {
                        return expected->host->fields[before.size()].type;
                    }
                    const bool is_told =
                        expected == value_type::list && expected->item_kind != value_type::list;
                    return is_told ? std::optional(expected->item()) : std::nullopt;
                });
            return typer_.brackets(text_from(start), items, expected);
        }
        if (accept("'") || accept("\"")) {
            return string(start);
        }
        if (at_ < text_.size() && (is_digit(text_[at_]) || text_[at_] == '.')) {
            return number(start);
        }
        const std::string_view name = longest_name([&](std::string_view each) {
            const expression* const found = site_.find(each);
            const bool goes_on = start + each.size() < at_;
            return found != nullptr ? !goes_on || found->type.can_be_unset() : each == "self";
        });
        if (name.empty()) {
            return unexpected("a value");
        }
        if (!accept("(")) {
            return named(name);
        }
        const std::vector<const expression*> arguments =
            list_until(")", [&](const auto& before) { return typer_.expected_argument(name, before); });
        return typer_.call(text_from(start), name, arguments);
    }

    template <class Expect>
    std::vector<const expression*> list_until(std::string_view closer, Expect expected_after) {
        std::vector<const expression*> items;
        if (!accept(closer)) {
            do {
                items.push_back(&binary(1, expected_after(items)));
            } while (items.size() <= max_list_items && accept(","));
            expect(closer);
        }
        return items;
    }

    const expression& number(std::size_t start) {
        const std::optional<double> read = take_number(text_, at_);
        return read ? typer_.constant(text_from(start), value_type::number, number_cell(*read))
                    : unexpected("a number");
    }

    const expression& string(std::size_t start) {
        const std::size_t close = text_.find(text_[start], at_);
        if (close == std::string_view::npos) {
            at_ = text_.size();
            return unexpected("a closing quote");
        }
        const cell literal = site_.constants.keep_text(text_.substr(at_, close - at_));
        at_ = close + 1;
        return typer_.constant(text_from(start), value_type::string, literal);
    }

    const expression& named(std::string_view name) {
        if (name == "true" || name == "false") {
            return typer_.constant(name, value_type::boolean, number_cell(name == "true"));
        }
        if (name == "none") {
            return typer_.constant(name, value_type::point, unset_cell);
        }
        if (const expression* const found = site_.find(name)) {
            return *found;
        }
        if (name == "self") {
            return typer_.self(name);
        }
        expression_problem problem = site_.unknown(name);
        return typer_.fail(std::move(problem.cause), std::move(problem.fix));
    }

    expression_typer& typer_;
    std::string_view text_;
    const expression_site& site_;
    std::size_t at_ = 0;
    std::size_t depth_ = 0;
};

} // namespace

const expression* expression_site::find(std::string_view name) const {
    for (const symbols* table : {&own, &code.common_symbols}) {
        if (const auto found = table->find(name); found != table->end()) {
            return found->second;
        }
    }
    return nullptr;
}

expression_problem expression_site::unknown(std::string_view name) const {
    expression_problem problem{
        "unknown key " + json::quote(name),
        "declare it under \"blackboard\" or \"shared\", or put text in 'single quotes'"};
    if (name == "not") {
        problem.fix = R"(did you mean "!"?)";
        return problem;
    }
    if (const expression* const owner = find(shorter_name(name))) {
        problem.fix =
            json::quote(shorter_name(name)) + " is " + with_article(owner->type) + ", which has no parts";
    } else if (suggests) {
        json::name_list names{"true", "false", "none", "self"};
        for (const symbols* table : {&own, &code.common_symbols}) {
            for (const auto& [known, reader] : *table) {
                names.push_back(known);
            }
        }
        // Of `pray.health`, it may be only `pray` that is wrong.
        const std::string_view head = name.substr(0, name.find('.'));
        const bool is_dotted_name = std::any_of(names.begin(), names.end(), [&](std::string_view known) {
            return known.starts_with(name.substr(0, head.size() + 1));
        });
        for (const std::string_view wrong : {is_dotted_name ? name : head, name}) {
            if (json::nearest_name(wrong, names)) {
                problem.fix = json::suggest(wrong, names);
                break;
            }
        }
    }
    return problem;
}

const expression* parse_expression(std::string_view text, const std::optional<data_type>& wanted,
                                   const expression_site& site, const std::function<json::location()>& where,
                                   json::diagnostics& problems) {
    expression_typer typer(text, site);
    const expression& whole = expression_parser(typer, site).parse(wanted);
    if (typer.error) {
        problems.error(where(), std::move(typer.error->cause), std::move(typer.error->fix));
        return nullptr;
    }
    for (expression_problem& doubt : typer.warnings) {
        problems.warning(where(), std::move(doubt.cause), std::move(doubt.fix));
    }
    return &whole;
}

bool is_name_letter(char letter) {
    return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

bool is_identifier(std::string_view name, bool with_dots) {
    return !name.empty() && !is_digit(name.front()) && name.front() != '.' && name != "true" &&
           name != "false" && name != "none" && std::all_of(name.begin(), name.end(), [&](char letter) {
               return is_name_letter(letter) || (with_dots && letter == '.');
           });
}

} // namespace vigil::ai::detail
