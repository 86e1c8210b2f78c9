#include "expressions/typing.hpp"

#include <vigil/json/shape.hpp>
#include <vigil/text.hpp>

#include <algorithm>

namespace vigil::ai {
namespace detail {
namespace {

/// Bounds the work and the stack that one evaluation takes.
constexpr std::uint32_t max_expression_size = 1000;

struct function_form {
    std::string_view name;
    operation op;
    std::size_t arguments;
    value_type takes = value_type::number;
    value_type gives = value_type::number;
};

constexpr std::array<function_form, 17> function_forms{{
    {"min", operation::min, 2},
    {"max", operation::max, 2},
    {"abs", operation::abs, 1},
    {"floor", operation::floor, 1},
    {"ceil", operation::ceil, 1},
    {"round", operation::round, 1},
    {"sqrt", operation::sqrt, 1},
    {"clamp", operation::clamp, 3},
    {"pow", operation::pow, 2},
    {"ramp", operation::ramp, 3},
    {"logistic", operation::logistic, 3},
    {"random", operation::random, 2},
    {"distance", operation::distance, 2, value_type::point},
    {"point", operation::make_point, 2, value_type::number, value_type::point},
    {"is_set", operation::is_set, 1, value_type::point, value_type::boolean},
    {"count", operation::count, 1, value_type::list},
    {"contains", operation::contains, 2, value_type::list, value_type::boolean},
}};

const function_form* function_named(std::string_view name) {
    const auto found = std::find_if(function_forms.begin(), function_forms.end(),
                                    [&](const function_form& each) { return each.name == name; });
    return found == function_forms.end() ? nullptr : &*found;
}

bool is_vector(const data_type& type) {
    return type == value_type::record && type.host->is_vector();
}

} // namespace

const expression& expression_typer::fail(std::string cause, std::string fix) {
    if (!error) {
        error = {std::move(cause), std::move(fix)};
    }
    return site_.store.emplace_back();
}

void expression_typer::require(const expression& given, const data_type& wanted) {
    if (error || given.fits(wanted)) {
        return;
    }
    if (wanted == value_type::string && given.type == value_type::string && given.is_constant()) {
        const std::string word(site_.constants.text_of(given.constant));
        if (!wanted.admits(word)) {
            fail("unknown " + wanted.host->name + ' ' + json::quote(word),
                 json::suggest(word, wanted.host->words));
        }
        return;
    }
    std::string fix;
    if (wanted == value_type::boolean && given.type != value_type::string) {
        fix = given.is_numeric()          ? "compare it with something, as in > 0"
              : given.type.can_be_unset() ? "use is_set(...)"
                                          : "use count(...) > 0";
    }
    fail("expected " + with_article(wanted) + ", but " + json::quote(given.text) + " is " +
             with_article(given.type),
         fix);
}

expression& expression_typer::make(std::string_view text, operation op, const data_type& type,
                                   const operand_list& operands, std::span<const expression* const> parts) {
    expression& made = site_.store.emplace_back();
    made.op = op;
    made.type = type;
    made.operands = operands;
    made.parts.assign(parts.begin(), parts.end());
    made.source = source;
    made.text = text;
    made.for_each_operand([&](const expression& operand) { made.size += operand.size; });
    if (made.size > max_expression_size) {
        fail("the expression has more than the limit of " + std::to_string(max_expression_size) + " parts");
    }
    if (!error) {
        made.simplify();
    }
    return made;
}

const expression& expression_typer::constant(std::string_view text, const data_type& type, cell held) {
    expression& made = make(text, operation::constant, type);
    made.constant = held;
    return made;
}

const expression& expression_typer::self(std::string_view text) {
    return make(text, operation::self, value_type::entity);
}

const expression& expression_typer::prefix(std::string_view text, operation op, const expression& operand) {
    const value_type type = op == operation::negation ? value_type::boolean : value_type::number;
    require(operand, type);
    return make(text, op, type, {&operand});
}

void expression_typer::check_word(const expression& holder, const expression& word) {
    if (holder.declared == nullptr || holder.declared->words.empty() || !word.is_constant() ||
        word.type != value_type::string) {
        return;
    }
    const std::string_view written = site_.constants.text_of(word.constant);
    const std::vector<std::string>& words = holder.declared->words;
    if (std::find(words.begin(), words.end(), written) == words.end()) {
        warnings.push_back(
            {json::quote(holder.text) + " is never " + json::quote(written), json::suggest(written, words)});
    }
}

void expression_typer::check_range(std::string_view text, operation op, const expression& left,
                                   const expression& right) {
    const bool is_mirrored = left.is_constant();
    const expression& holder = is_mirrored ? right : left;
    const expression& number = is_mirrored ? left : right;
    if (holder.declared == nullptr || holder.type != value_type::number || !number.is_constant() ||
        number.type != value_type::number) {
        return;
    }
    const double least = holder.declared->least.value_or(json::range{}.least);
    const double most = holder.declared->most.value_or(json::range{}.most);
    const double limit = number_in(number.constant);
    const bool is_order = op != operation::equal && op != operation::unequal;
    const bool is_strict = op == operation::less || op == operation::greater;
    const bool asks_for_less = (op == operation::less || op == operation::less_or_equal) != is_mirrored;
    const double easiest = asks_for_less ? least : most;
    const bool is_outside = limit < least || limit > most;
    const bool is_never =
        is_order ? (asks_for_less ? easiest > limit : easiest < limit) || (is_strict && easiest == limit)
                 : op == operation::equal && is_outside;
    // People write `> 0` to be explicit, and that does no harm.
    if (is_never || (is_outside && limit != 0)) {
        warnings.push_back({json::quote(text) + " is always " + (is_never ? "false" : "true"),
                            holder.declared->name + ": " + holder.declared->description});
    }
}

const expression& expression_typer::compare(std::string_view text, operation op, const expression& left,
                                            const expression& right) {
    data_type common =
        left.is_numeric() ? data_type(value_type::number) : (left.is_constant() ? right : left).type;
    if (left.is_constant() && !left.is_none() && (left.type.kind != common.kind || right.is_none())) {
        common = left.is_numeric() ? data_type(value_type::number) : left.type;
    } else if (common == value_type::string && !left.is_constant() && !right.is_constant() &&
               !(left.type.host && right.type.host)) {
        common = value_type::string;
    }
    require(left, common);
    require(right, common);
    check_word(left, right);
    check_word(right, left);
    check_range(text, op, left, right);
    return make(text, op, value_type::boolean, {&left, &right});
}

const expression& expression_typer::join(std::string_view text, operation op, const expression& left,
                                         const expression& right) {
    const auto joined = [&](operation chosen, const data_type& first, const data_type& second,
                            const data_type& gives) -> const expression& {
        require(left, first);
        require(right, second);
        return make(text, chosen, gives, {&left, &right});
    };
    constexpr value_type boolean = value_type::boolean;
    constexpr value_type number = value_type::number;
    if (op == operation::both || op == operation::either) {
        return joined(op, boolean, boolean, boolean);
    }
    if (op == operation::equal || op == operation::unequal) {
        return compare(text, op, left, right);
    }
    if (op <= operation::greater_or_equal) {
        check_range(text, op, left, right);
        return joined(op, number, number, boolean);
    }
    const bool is_point = left.type == value_type::point;
    if (op == operation::divide || op == operation::remainder || !(is_point || is_vector(left.type))) {
        return joined(op, number, number, number);
    }
    if (op == operation::multiply) {
        return joined(is_point ? operation::scale_point : operation::scale_record, left.type, number,
                      left.type);
    }
    const operation adds = is_point ? operation::add_points : operation::add_records;
    const operation subtracts = is_point ? operation::subtract_points : operation::subtract_records;
    return joined(op == operation::add ? adds : subtracts, left.type, left.type, left.type);
}

const expression& expression_typer::make_record(std::string_view text, const data_type& type,
                                                std::span<const expression* const> fields) {
    if (has_arguments(type.host->name, fields.size(), type.host->fields.size())) {
        for (std::size_t index = 0; index < fields.size(); ++index) {
            require(*fields[index], type.host->fields[index].type);
        }
    }
    return make(text, operation::make_record, type, {}, fields);
}

const expression& expression_typer::brackets(std::string_view text, std::span<const expression* const> items,
                                             const std::optional<data_type>& expected) {
    if (expected == value_type::record) {
        return make_record(text, *expected, items);
    }
    const bool is_pair = items.size() == 2 && items[0]->is_numeric();
    if (expected == value_type::point || (is_pair && expected != value_type::list)) {
        return call(text, "point", items);
    }
    // `count` and `contains` expect a list of no type in particular, which they give as a list of lists.
    const bool is_told = expected == value_type::list && expected->item_kind != value_type::list;
    const data_type item_type = is_told ? expected->item() : items.empty() ? data_type{} : items[0]->type;
    if (item_type == value_type::list) {
        return fail("a list cannot hold lists");
    }
    for (const expression* each : items) {
        require(*each, item_type);
    }
    return make(text, operation::make_list, data_type::list_of(item_type), {}, items);
}

bool expression_typer::has_arguments(std::string_view name, std::size_t given, std::size_t wanted) {
    if (given != wanted) {
        fail(std::string(name) + " takes " + counted(wanted, "argument") + ", not " + std::to_string(given));
    }
    return given == wanted;
}

bool expression_typer::is_list(const expression& given) {
    if (given.type != value_type::list) {
        fail("expected a list, but " + json::quote(given.text) + " is " + with_article(given.type));
    }
    return given.type == value_type::list;
}

std::optional<data_type>
expression_typer::expected_argument(std::string_view name, std::span<const expression* const> before) const {
    const function_form* const form = function_named(name);
    if (form == nullptr) {
        const std::optional<data_type> type = site_.code.known.type_named(name);
        const bool has_field = type == value_type::record && before.size() < type->host->fields.size();
        return has_field ? std::optional(type->host->fields[before.size()].type) : std::nullopt;
    }
    if (before.empty()) {
        return form->takes == value_type::list ? std::optional(data_type::list_of(value_type::list))
                                               : std::nullopt;
    }
    return form->op == operation::contains ? before[0]->type.item() : before[0]->type;
}

const expression& expression_typer::call(std::string_view text, std::string_view name,
                                         std::span<const expression* const> arguments) {
    const function_form* const form = function_named(name);
    if (form == nullptr) {
        json::name_list names = function_names();
        for (const auto& type : site_.code.known.host_types()) {
            if (type->name == name && !type->fields.empty()) {
                return make_record(text, data_type(type), arguments);
            }
            names.push_back(type->name);
        }
        return fail("unknown function " + json::quote(name), json::suggest(name, names));
    }
    const bool folds = form->op == operation::min || form->op == operation::max;
    if (!(folds && arguments.size() > 2) && !has_arguments(name, arguments.size(), form->arguments)) {
        return fail({});
    }
    const expression& first = *arguments[0];
    operand_list operands{};
    std::copy_n(arguments.begin(), form->arguments, operands.begin());
    if (form->takes == value_type::list) {
        if (is_list(first) && form->op == operation::contains) {
            require(*arguments[1], first.type.item());
            for (const expression* word : first.parts) {
                check_word(*arguments[1], *word);
            }
        }
        return make(text, form->op, form->gives, operands);
    }
    const bool measures_records = form->op == operation::distance && is_vector(first.type);
    const bool takes_its_own =
        measures_records || (form->op == operation::is_set && first.type.can_be_unset());
    for (const expression* argument : arguments) {
        require(*argument, takes_its_own ? first.type : data_type(form->takes));
    }
    const expression* made =
        &make(text, measures_records ? operation::record_distance : form->op, form->gives, operands);
    for (const expression* further : arguments.subspan(form->arguments)) {
        made = &make(text, form->op, form->gives, {made, further});
    }
    return *made;
}

const expression& expression_typer::item(std::string_view text, const expression& all,
                                         const expression& index) {
    require(index, value_type::number);
    expression& made =
        make(text, operation::item, is_list(all) ? all.type.item() : data_type{}, {&all, &index});
    made.constant = blank_cell(made.type);
    return made;
}

json::name_list expression_typer::members_of(const expression& owner) const {
    json::name_list names;
    if (owner.type == value_type::entity) {
        for (const fact_info& fact : site_.code.known.facts_about_others()) {
            names.push_back(fact.name);
        }
    } else if (owner.type == value_type::record) {
        for (const field_info& field : owner.type.host->fields) {
            names.push_back(field.name);
        }
    } else if (owner.type == value_type::point) {
        names = {"x", "y"};
    }
    return names;
}

const expression& expression_typer::member(std::string_view text, const expression& owner,
                                           std::string_view name) {
    const json::name_list names = members_of(owner);
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
        const bool is_entity = owner.type == value_type::entity;
        return fail(json::quote(owner.text) + " is " + with_article(owner.type) + ", which has no " +
                        (is_entity ? "fact " : "field ") + json::quote(name),
                    json::suggest(name, names));
    }
    if (owner.type == value_type::point) {
        return make(text, index == 0 ? operation::x : operation::y, value_type::number, {&owner});
    }
    if (owner.type == value_type::record) {
        const expression& position =
            constant(name, value_type::number, number_cell(static_cast<double>(index)));
        expression& made =
            make(text, operation::item, owner.type.host->fields[index].type, {&owner, &position});
        made.constant = blank_cell(made.type);
        return made;
    }
    const fact_info& fact = site_.code.known.facts_about_others()[index];
    expression& made = make(text, operation::fact_about, fact.type, {&owner});
    made.fact = fact.reader.get();
    made.declared = &fact;
    made.constant = blank_cell(fact.type);
    return made;
}

std::string with_article(const data_type& type) {
    const std::string name = to_string(type);
    return (name.find_first_of("aeiou") == 0 ? "an " : "a ") + name;
}

} // namespace detail

std::vector<std::string_view> function_names() {
    std::vector<std::string_view> names;
    names.reserve(detail::function_forms.size());
    for (const detail::function_form& each : detail::function_forms) {
        names.push_back(each.name);
    }
    return names;
}

} // namespace vigil::ai
