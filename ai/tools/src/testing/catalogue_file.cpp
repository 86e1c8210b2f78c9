#include <vigil/ai/catalogue_file.hpp>

#include "testing/stand_ins.hpp"

#include <vigil/fields.hpp>
#include <vigil/json/write.hpp>

namespace vigil::ai {
namespace {

/// What files call the values of an enumeration, in its order.
template <class Enumeration>
const json::name_list& words_for() {
    static const json::name_list words = []() -> json::name_list {
        if constexpr (std::is_same_v<Enumeration, node_kind>) {
            return {"composite", "decorator", "condition", "action"};
        } else if constexpr (std::is_same_v<Enumeration, parameter_kind>) {
            return {"expression", "key", "text", "choice", "flag", "threshold", "mapping", "data"};
        } else if constexpr (std::is_same_v<Enumeration, reference>) {
            return {"nothing", "semaphore", "tree_file", "signal", "transitions"};
        } else if constexpr (std::is_same_v<Enumeration, precision>) {
            return {"full", "single", "whole"};
        } else if constexpr (std::is_same_v<Enumeration, child_order>) {
            return {"unknown",     "in_turn",    "at_once", "at_random",
                    "by_priority", "by_utility", "by_plan", "by_transition"};
        } else if constexpr (std::is_same_v<Enumeration, stop_rule>) {
            return {"unknown", "failure", "success"};
        } else {
            static_assert(std::is_same_v<Enumeration, json::shape::form>);
            return {"any",   "boolean", "number", "integer",    "string", "choice",
                    "point", "list",    "record", "dictionary", "either"};
        }
    }();
    return words;
}

/// Calls `visit(name, trait)` for each.
template <class Traits, class Visit>
void for_each_trait(Traits& traits, Visit visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        with_fields(traits, [&](auto&... trait) { (visit(field_name<node_traits, Index>(), trait), ...); });
    }(std::make_index_sequence<field_count<node_traits>>());
}

/// Makes an object, leaving out what is empty or as it would be by default.
struct object_writer {
    json::object members;

    object_writer& put(std::string_view name, const json::value& given) {
        if (!given.is_null() && given != "" && given != json::array{} && given != json::object{}) {
            members.push_back({std::string(name), given});
        }
        return *this;
    }

    template <class Value>
    object_writer& put_unless(std::string_view name, Value given, Value usual) {
        if constexpr (std::is_enum_v<Value>) {
            return given == usual ? *this : put(name, words_for<Value>().at(static_cast<std::size_t>(given)));
        } else {
            return given == usual ? *this : put(name, given);
        }
    }

    template <class Items, class Write>
    object_writer& put_all(std::string_view name, const Items& items, Write write) {
        json::array written;
        for (const auto& item : items) {
            if (json::value each = write(item); !each.is_null()) {
                written.push_back(std::move(each));
            }
        }
        return put(name, written);
    }

    object_writer& put_words(std::string_view name, const std::vector<std::string>& words) {
        return put(name, json::array(words.begin(), words.end()));
    }

    object_writer& put_range(json::range range) {
        const json::range every;
        return put_unless("least", range.least, every.least).put_unless("most", range.most, every.most);
    }

    operator json::value() const { return members; }
};

json::value shape_as_json(const json::shape& wanted) {
    return object_writer{{{"is", words_for<json::shape::form>().at(static_cast<std::size_t>(wanted.is))}}}
        .put_range(wanted.range)
        .put_words("choices", wanted.choices)
        .put_all("parts", wanted.parts, shape_as_json)
        .put_all("fields", wanted.fields,
                 [](const json::field& each) -> json::value {
                     return object_writer{{{"name", each.name}, {"shape", shape_as_json(each.shape)}}}
                         .put("description", each.description)
                         .put("default", each.fallback)
                         .put_unless("required", each.required, false);
                 })
        .put("noun", wanted.noun)
        .put("schema", wanted.extra_schema);
}

json::value parameter_as_json(const parameter_info& parameter) {
    object_writer written{{{"name", parameter.name}}};
    written.put_unless("kind", parameter.kind, parameter_kind::expression)
        .put("type", parameter.type ? to_string(*parameter.type) : "")
        .put_words("choices", parameter.choices);
    if (!parameter.required) {
        written.members.push_back({"default", parameter.fallback});
    }
    return written.put("shape", parameter.shape ? shape_as_json(*parameter.shape) : json::value{})
        .put_unless("refers_to", parameter.refers_to, reference::nothing)
        .put("description", parameter.description);
}

json::value node_as_json(const std::shared_ptr<const node_type>& type) {
    if (type->is_built_in()) {
        return {};
    }
    object_writer traits;
    for_each_trait(type->traits, [&]<class Trait>(std::string_view name, const Trait& trait) {
        traits.put_unless(name, trait, Trait{});
    });
    return object_writer{{{"name", type->name}, {"kind", to_string(type->kind)}}}
        .put("description", type->description)
        .put("traits", traits)
        .put_all("parameters", type->parameters, parameter_as_json)
        .put_all("child_parameters", type->child_parameters, parameter_as_json);
}

json::value fact_as_json(const fact_info& fact) {
    return object_writer{{{"name", fact.name}, {"type", to_string(fact.type)}}}
        .put_words("words", fact.words)
        .put_range({fact.least.value_or(json::range{}.least), fact.most.value_or(json::range{}.most)})
        .put("description", fact.description);
}

json::value type_as_json(const std::shared_ptr<const host_type>& type) {
    return object_writer{{{"name", type->name}}}
        .put("description", type->description)
        .put_all("fields", type->fields,
                 [](const field_info& each) -> json::value {
                     return object_writer{{{"name", each.name}, {"type", to_string(each.type)}}}.put_unless(
                         "precision", each.precision, precision::full);
                 })
        .put_words("words", type->words);
}

template <class Enumeration>
Enumeration read_word(const json::reader& written) {
    return static_cast<Enumeration>(written.choice(words_for<Enumeration>()).value_or(0));
}

template <class Read>
auto read_all(const json::reader& written, Read read) {
    std::vector<decltype(read(written))> all;
    for (const json::reader& each : written.items()) {
        all.push_back(read(each));
    }
    return all;
}

std::string read_words(const json::reader& written) {
    return written.string().value_or("");
}

json::shape read_shape(const json::reader& written) {
    using enum json::shape::form;
    written.check_fields({"is", "least", "most", "choices", "parts", "fields", "noun", "schema"});
    const json::range every;
    json::shape wanted{
        read_word<json::shape::form>(written["is"]),
        {written["least"].number().value_or(every.least), written["most"].number().value_or(every.most)},
        read_all(written["choices"], read_words),
        read_all(written["parts"], read_shape),
        read_all(written["fields"],
                 [](const json::reader& each) {
                     return json::field{read_words(each.required("name")), read_shape(each.required("shape")),
                                        read_words(each["description"]), each["default"].raw(),
                                        each["required"].boolean().value_or(false)};
                 }),
        read_words(written["noun"]),
        written["schema"].raw()};
    if (wanted.parts.empty() && (wanted.is == list || wanted.is == dictionary || wanted.is == either)) {
        written.required("parts").error("this shape needs the shape of its parts");
    }
    return wanted;
}

parameter_info read_parameter(const json::reader& written, const mocking::stand_ins& known) {
    parameter_info parameter{.name = read_words(written["name"]),
                             .description = read_words(written["description"]),
                             .kind = read_word<parameter_kind>(written["kind"]),
                             .required = !written["default"],
                             .fallback = written["default"].raw(),
                             .choices = read_all(written["choices"], read_words),
                             .refers_to = read_word<reference>(written["refers_to"])};
    if (written["type"]) {
        parameter.type = known.read_type(written["type"]);
    }
    if (written["shape"]) {
        parameter.shape = std::make_shared<const json::shape>(read_shape(written["shape"]));
    }
    if (parameter.kind == parameter_kind::choice && parameter.choices.empty()) {
        written.error(R"(a choice needs "choices")");
    }
    return parameter;
}

node_type read_node(const json::reader& written, const mocking::stand_ins& known) {
    const auto parameter = [&](const json::reader& each) { return read_parameter(each, known); };
    node_type type{.name = read_words(written["name"]),
                   .description = read_words(written["description"]),
                   .kind = read_word<node_kind>(written["kind"]),
                   .parameters = read_all(written["parameters"], parameter),
                   .child_parameters = read_all(written["child_parameters"], parameter)};
    for_each_trait(type.traits, [&]<class Trait>(std::string_view name, Trait& trait) {
        if constexpr (std::is_enum_v<Trait>) {
            trait = read_word<Trait>(written["traits"][name]);
        } else {
            trait = written["traits"][name].boolean().value_or(false);
        }
    });
    return type;
}

void add_type(const json::reader& written, mocking::stand_ins& known) {
    const auto field = [&](const json::reader& each) {
        return field_info{read_words(each["name"]), known.read_type(each["type"]),
                          read_word<precision>(each["precision"])};
    };
    try {
        known.add_host_type({read_words(written["name"]), read_words(written["description"]),
                             read_all(written["fields"], field), read_all(written["words"], read_words)});
    } catch (const std::invalid_argument& refusal) {
        written.error(refusal.what());
    }
}

} // namespace

json::value to_json(const basic_catalogue& known) {
    return object_writer{{{"catalogue", "vigil"}, {"format", 1}}}
        .put("tree_library", known.tree_library())
        .put_all("types", known.host_types(), type_as_json)
        .put_all("nodes", known.types(), node_as_json)
        .put_all("facts", known.facts(), fact_as_json)
        .put_all("facts_about_others", known.facts_about_others(), fact_as_json);
}

std::string export_catalogue(const basic_catalogue& known) {
    return json::to_tidy(to_json(known));
}

const json::shape& catalogue_shape() {
    static const json::shape whole = [] {
        using json::shapes::any, json::shapes::boolean, json::shapes::choice, json::shapes::string;
        const auto records = [](std::vector<json::field> fields) {
            fields.insert(fields.begin(), {{"name", string(), "What trees call it.", {}, true},
                                           {"description", string(), "For people."}});
            return json::shapes::list(json::shapes::record(std::move(fields)));
        };
        const json::shape words = json::shapes::list(string());
        const json::field type{"type", string(), "Such as number, vec3 or list of entity.", {}, true};
        const json::shape facts =
            records({type,
                     {"words", words, "All that a string can hold."},
                     {"least", json::shapes::number(), "The least that a number can be."},
                     {"most", json::shapes::number(), "The most."}});
        const json::shape parameters = records({
            {"kind", choice(words_for<parameter_kind>()), "What a tree gives for it.", "expression"},
            {"type", string(), "The type of an expression or a key; by default any."},
            {"choices", words, "The words of a choice."},
            {"default", any(), "What leaving it out means, or null for nothing. With none, it is required."},
            {"shape", any(), "What data must be like."},
            {"refers_to", choice(words_for<reference>()), "What it names.", "nothing"},
        });
        std::vector<json::field> traits;
        const node_traits usual;
        for_each_trait(usual, [&]<class Trait>(std::string_view name, const Trait&) {
            if constexpr (std::is_enum_v<Trait>) {
                traits.push_back({std::string(name), choice(words_for<Trait>()), "See ai::node_traits."});
            } else {
                traits.push_back({std::string(name), boolean(), "See ai::node_traits."});
            }
        });
        return json::shapes::file({
            {"catalogue", choice({"vigil"}), "Marks the kind of file.", {}, true},
            {"tree_library", string(), "A folder of trees that any subtree can name, relative to this file."},
            {"types",
             records(
                 {{"fields",
                   records({type,
                            {"precision", choice(words_for<precision>()), "What it is rounded to.", "full"}}),
                   "A record's."},
                  {"words", words, "An enumeration's."}}),
             "The game's own types, each after those that it uses."},
            {"nodes",
             records({{"kind", choice(words_for<node_kind>()), "What kind of node it is.", {}, true},
                      {"traits", json::shapes::record(traits, "trait"), "What tools may assume of it."},
                      {"parameters", parameters, "What a tree gives it."},
                      {"child_parameters", parameters, "What each of its children carries for it."}}),
             "The game's own node types."},
            {"facts", facts, "What expressions can read of the agent."},
            {"facts_about_others", facts, "What they can read of any entity, as in prey.health."},
        });
    }();
    return whole;
}

std::optional<basic_catalogue> read_catalogue(const json::reader& file) {
    const std::size_t errors_before = file.problems().error_count();
    if (file.raw().find("catalogue") == nullptr) {
        file.error("this is not a catalogue", "write one with ai::export_catalogue");
        return std::nullopt;
    }
    if (!file.check(catalogue_shape())) {
        return std::nullopt;
    }
    mocking::stand_ins known;
    known.set_tree_library(file["tree_library"].path().value_or("").string());
    for (const json::reader& each : file["types"].items()) {
        add_type(each, known);
    }
    for (const json::reader& each : file["nodes"].items()) {
        known.add_node(read_node(each, known), {}, each);
    }
    for (const bool of_others : {false, true}) {
        for (const json::reader& each : file[of_others ? "facts_about_others" : "facts"].items()) {
            known.add_fact({read_words(each["name"]),
                            read_words(each["description"]),
                            known.read_type(each["type"]),
                            read_all(each["words"], read_words),
                            of_others,
                            {},
                            each["least"].number(),
                            each["most"].number()},
                           each);
        }
    }
    return file.problems().error_count() == errors_before ? std::optional<basic_catalogue>(known)
                                                          : std::nullopt;
}

basic_catalogue load_catalogue(const std::filesystem::path& file) {
    json::diagnostics problems;
    const auto parsed = json::load(file, json::disk(), problems);
    auto known = parsed ? read_catalogue({*parsed, problems}) : std::nullopt;
    problems.throw_if_errors();
    return std::move(*known);
}

} // namespace vigil::ai
