#include "load/node_source.hpp"

#include "core/hash.hpp"
#include "core/words.hpp"
#include "expressions/parser.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <limits>

namespace vigil::ai::detail {
namespace {

expression_site site_of(const file_scope& scope, const json::reader& place) {
    return {scope.own, scope.code, scope.code.expressions, scope.code.constants, !place.problems().is_full()};
}

/// A list or a record that is written as JSON.
const expression& compile_value(program& code, const json::reader& written, const data_type& wanted) {
    expression& made = code.expressions.emplace_back();
    made.type = wanted;
    made.constant = code.constants.keep(read_value(written, wanted).value_or(wanted.blank()));
    made.source = std::make_shared<const std::string>(json::to_compact(written.raw()));
    made.text = *made.source;
    return made;
}

} // namespace

const expression& file_scope::compile(const json::reader& written,
                                      const std::optional<data_type>& wanted) const {
    const json::value& raw = written.raw();
    if (wanted && wanted->kind >= value_type::list && (raw.is_array() || raw.is_object())) {
        return compile_value(code, written, *wanted);
    }
    std::optional<std::string> text;
    if (raw.is_string()) {
        text = raw.string();
        // One of an enumeration's words needs no quotes of its own.
        if (wanted && wanted->host && wanted->admits(*text) &&
            site_of(*this, written).find(*text) == nullptr) {
            return compile_value(code, written, *wanted);
        }
    } else if (raw.is_number()) {
        text = number_text(raw.number(), 0);
    } else if (raw.is_boolean()) {
        text = raw.boolean() ? "true" : "false";
    } else if (raw.is_array() && (!wanted || wanted == value_type::point)) {
        if (const std::optional<vec2> position = written.point()) {
            text = json::to_compact(*position);
            text->insert(text->find(',') + 1, " ");
        }
    } else if (written && raw.is_null() && (!wanted || wanted->can_be_unset())) {
        text = "none";
    } else if (written) {
        written.expected(wanted ? with_article(*wanted) + " or an expression" : "an expression");
    }
    const auto where = [&] { return written.problems().is_full() ? json::location{} : written.where(); };
    if (const expression* const parsed =
            text ? parse_expression(*text, wanted, site_of(*this, written), where, written.problems())
                 : nullptr) {
        mark_used(*parsed);
        return *parsed;
    }
    expression& stand_in = code.expressions.emplace_back();
    stand_in.type = wanted.value_or(value_type::number);
    stand_in.constant = number_cell(1);
    return stand_in;
}

void file_scope::mark_used(const expression& used) const {
    if (used.is_writable() || used.op == operation::fact) {
        code.keys[used.key].used = true;
    }
    used.for_each_operand([&](const expression& operand) { mark_used(operand); });
}

const parameter_info& settings::declaration(std::string_view name) const {
    const auto found = std::find_if(declared_->begin(), declared_->end(),
                                    [&](const parameter_info& each) { return each.name == name; });
    if (found == declared_->end()) {
        fail<std::logic_error>("a node reads " + json::quote(name) + ", which its type does not declare");
    }
    return *found;
}

json::reader settings::field_or_fallback(std::string_view name) const {
    const json::reader written = field(name);
    const json::value& fallback = declaration(name).fallback;
    return written || fallback.is_null()
               ? written
               : json::reader(fallback, object_.where().field(name), object_.problems());
}

const expression& settings::formula(std::string_view name, const std::optional<data_type>& wanted) const {
    const parameter_info& declared = declaration(name);
    const expression& made = scope_->compile(field_or_fallback(name), wanted ? wanted : declared.type);
    compiled_.emplace_back(declared.name, &made);
    return made;
}

const expression* settings::compiled(std::string_view name) const {
    const auto found = std::find_if(compiled_.begin(), compiled_.end(),
                                    [&](const auto& each) { return each.first == name; });
    return found == compiled_.end() ? nullptr : found->second;
}

const expression& settings::number(std::string_view name, json::range allowed) const {
    const expression& made = formula(name);
    if (const double held = number_in(made.constant);
        made.is_constant() && !(held >= allowed.least && held <= allowed.most)) {
        const json::value constant = held;
        json::reader(constant, field(name).where(), object_.problems()).number(allowed);
    }
    return made;
}

const expression& settings::number_above_zero(std::string_view name) const {
    const expression& made = formula(name);
    if (made.is_constant() && !(number_in(made.constant) > 0)) {
        field(name).error("expected a number above 0, found " + number_text(number_in(made.constant)));
    }
    return made;
}

const expression& settings::count(std::string_view name) const {
    const expression& made = number(name, {0});
    if (const double held = number_in(made.constant); made.is_constant() && held != std::floor(held)) {
        field(name).error("expected a whole number, found " + number_text(held, 0));
    }
    return made;
}

const expression* settings::key(std::string_view name) const {
    const json::reader written = field_or_fallback(name);
    const std::optional<std::string> named = written.string();
    return named ? key_named(written, *named, declaration(name).type, true) : nullptr;
}

const expression* settings::key_named(const json::reader& place, std::string_view name,
                                      const std::optional<data_type>& wanted, bool is_written) const {
    const expression_site site = site_of(*scope_, place);
    const expression* const found = site.find(name);
    if (found == nullptr) {
        expression_problem error = site.unknown(name);
        place.error(std::move(error.cause), std::move(error.fix));
    } else if (is_written && !found->is_writable()) {
        place.error(json::quote(name) + " cannot be written: it " +
                    (found->text == name ? "is a fact" : "stands for " + json::quote(found->text)));
    } else if (wanted && found->type != *wanted) {
        place.error("expected " + with_article(*wanted) + " key, but " + json::quote(name) + " is " +
                    with_article(found->type));
    } else {
        scope_->mark_used(*found);
        return found;
    }
    return nullptr;
}

std::string settings::text(std::string_view name) const {
    return field_or_fallback(name).string().value_or("");
}

bool settings::is_on(std::string_view name) const {
    return field_or_fallback(name).boolean().value_or(false);
}

std::size_t settings::choice(std::string_view name) const {
    return field_or_fallback(name).choice(declaration(name).choices).value_or(0);
}

json::reader settings::data(std::string_view name) const {
    json::reader written = field_or_fallback(name);
    if (const auto& shape = declaration(name).shape) {
        written.check(*shape);
    }
    return written;
}

json::value settings::checked_data(std::string_view name) const {
    const std::size_t errors = object_.problems().error_count();
    const json::reader written = data(name);
    return object_.problems().error_count() == errors ? written.raw() : json::value();
}

std::uint32_t settings::semaphore(std::string_view name) const {
    const std::optional<std::string> wanted = field(name).string();
    json::name_list known;
    for (const semaphore_info& each : code().semaphores) {
        if (each.name == wanted) {
            return static_cast<std::uint32_t>(known.size());
        }
        known.push_back(each.name);
    }
    if (wanted && known.empty()) {
        field(name).error("unknown semaphore " + json::quote(*wanted), "declare it under \"semaphores\"");
    } else if (wanted) {
        field(name).unknown("semaphore", *wanted, known);
    }
    return std::numeric_limits<std::uint32_t>::max();
}

void node_source::listen(const std::string& signal, const signal_receiver& receiver, std::uint32_t index,
                         const expression* into) const {
    code().listeners.push_back({signal, text_cell(signal), &receiver, index, into});
}

bool node_source::has_only_checks() const {
    const std::vector<node_id>& children = code().infos[id_].children;
    return std::all_of(children.begin(), children.end(),
                       [&](node_id child) { return code().infos[child].is_check; });
}

} // namespace vigil::ai::detail
