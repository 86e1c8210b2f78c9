// The catalogue, described for people and for text editors.
#include "core/words.hpp"
#include "load/declare.hpp"

#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::ai {
namespace {

namespace shapes = json::shapes;

json::shape shape_of(const parameter_info& parameter) {
    switch (parameter.kind) {
    case parameter_kind::expression: {
        json::array kinds{"string"};
        const auto allow = [&](bool wanted, json::array more) {
            if (wanted || !parameter.type) {
                kinds.insert(kinds.end(), more.begin(), more.end());
            }
        };
        const data_type type = parameter.type.value_or(data_type{});
        allow(type.kind <= value_type::number, {"boolean"});
        allow(type == value_type::number, {"number"});
        allow(type == value_type::point || type.kind >= value_type::list, {"array"});
        allow(type == value_type::record, {"object"});
        allow(type.can_be_unset(), {"null"});
        return shapes::any(json::object{{"type", kinds}});
    }
    case parameter_kind::choice:
        return shapes::choice(parameter.choices);
    case parameter_kind::flag:
        return shapes::boolean();
    case parameter_kind::threshold:
        return shapes::either({shapes::choice({"all", "any"}), shapes::integer({1})});
    case parameter_kind::mapping:
        return shapes::dictionary(parameter.type ? shapes::boolean() : shapes::any());
    case parameter_kind::data:
        return parameter.shape ? *parameter.shape : shapes::any();
    case parameter_kind::key:
    case parameter_kind::text:
        break;
    }
    return shapes::string();
}

json::field field_of(const parameter_info& parameter) {
    return {parameter.name, shape_of(parameter), parameter.description, parameter.fallback,
            parameter.required};
}

json::value record_schema(const std::vector<json::field>& fields) {
    json::value schema = json::schema_of(shapes::record(fields));
    schema.erase("additionalProperties");
    return schema;
}

/// What a node of one type has. The fields that it may carry for a parent are described by that parent.
json::value schema_of_type(const node_type& type, const json::name_list& carried) {
    std::vector<json::field> fields{{"type", shapes::any(), type.description},
                                    {"name", shapes::string(), "What the debugger and tests call this node."},
                                    {"note", shapes::string(), "A remark for readers."}};
    std::transform(type.parameters.begin(), type.parameters.end(), std::back_inserter(fields), field_of);
    if (const char* const below = detail::children_field(type.kind)) {
        json::array parts;
        parts.emplace_back(json::object{{"$ref", "#/definitions/node"}});
        if (!type.child_parameters.empty()) {
            std::vector<json::field> extra;
            std::transform(type.child_parameters.begin(), type.child_parameters.end(),
                           std::back_inserter(extra), field_of);
            parts.push_back(record_schema(extra));
        }
        const json::shape child = shapes::any(json::object{{"allOf", parts}});
        fields.push_back({below,
                          type.kind == node_kind::composite ? shapes::list(child) : child,
                          "What it runs.",
                          {},
                          true});
    }
    json::value schema = json::schema_of(shapes::record(fields));
    const std::vector<std::string> names(carried.begin(), carried.end());
    schema.edit("patternProperties").set("^(" + listed(names, "|", "|") + ")$", true);
    return schema;
}

std::string describe_shape(const json::shape& wanted) {
    using form = json::shape::form;
    if (wanted.is == form::either) {
        std::vector<std::string> parts;
        std::transform(wanted.parts.begin(), wanted.parts.end(), std::back_inserter(parts), describe_shape);
        return listed(parts, " or ");
    }
    constexpr std::array names{"any JSON", "true or false", "number", "whole number", "text",
                               "word",     "point",         "list",   "object",       "object"};
    return names.at(static_cast<std::size_t>(wanted.is));
}

void list_facts(std::string& text, const std::vector<fact_info>& facts, const char* lead) {
    for (const fact_info& fact : facts) {
        text += "  " + (lead + fact.name) + " (" +
                (fact.words.empty() ? to_string(fact.type) : listed(fact.words, " or ")) +
                "): " + fact.description + '\n';
    }
}

void list_parameters(std::string& text, const std::vector<parameter_info>& parameters, const char* owner) {
    for (const parameter_info& parameter : parameters) {
        text += "    " + (owner + parameter.name) + " (" + describe(parameter);
        if (!parameter.fallback.is_null()) {
            text += ", default " + json::to_compact(parameter.fallback);
        } else if (!parameter.required) {
            text += ", optional";
        }
        text += "): " + parameter.description + '\n';
    }
}

} // namespace

json::value tree_schema(const basic_catalogue& known) {
    json::name_list names;
    json::name_list carried;
    for (const auto& type : known.types()) {
        names.push_back(type->name);
        for (const parameter_info& parameter : type->child_parameters) {
            if (std::find(carried.begin(), carried.end(), parameter.name) == carried.end()) {
                carried.push_back(parameter.name);
            }
        }
    }
    json::array cases;
    for (const auto& type : known.types()) {
        const json::shape is_this = shapes::any(json::object{{"const", type->name}});
        cases.push_back(json::object{{"if", record_schema({{"type", is_this, type->description, {}, true}})},
                                     {"then", schema_of_type(*type, carried)}});
    }
    json::value any_node =
        record_schema({{"type", shapes::choice(names), "What kind of node it is.", {}, true}});
    any_node.set("allOf", std::move(cases));
    json::value schema = json::schema_file("Vigil behaviour tree", detail::tree_file_shape(known));
    schema.edit("definitions").set("node", std::move(any_node));
    return schema;
}

std::string describe(const parameter_info& parameter) {
    const std::string type = parameter.type ? to_string(*parameter.type) : "any";
    switch (parameter.kind) {
    case parameter_kind::expression:
        return parameter.type ? type : "any expression";
    case parameter_kind::key:
        return type + " key";
    case parameter_kind::text:
        return "text";
    case parameter_kind::choice:
        return listed(parameter.choices, " or ");
    case parameter_kind::flag:
        return "true or false";
    case parameter_kind::threshold:
        return "all, any or a count";
    case parameter_kind::data:
        return parameter.shape ? describe_shape(*parameter.shape) : "any JSON";
    case parameter_kind::mapping:
        break;
    }
    return parameter.type ? "keys to true or false" : "keys to expressions";
}

std::string list_catalogue(const basic_catalogue& known) {
    std::string text;
    constexpr std::array headings{"Composites", "Decorators", "Conditions", "Actions", "Subtrees"};
    for (std::size_t kind = 0; kind < headings.size(); ++kind) {
        text += std::string(headings[kind]) + "\n\n";
        for (const auto& type : known.types()) {
            if (type->kind == static_cast<node_kind>(kind)) {
                text += "  " + type->name + ": " + type->description + '\n';
                list_parameters(text, type->parameters, "");
                list_parameters(text, type->child_parameters, "each child's ");
            }
        }
        text += '\n';
    }
    text += "Facts\n\n";
    list_facts(text, known.facts(), "");
    list_facts(text, known.facts_about_others(), "ENTITY.");
    text += known.host_types().empty() ? "" : "\nTypes\n\n";
    for (const auto& type : known.host_types()) {
        std::vector<std::string> parts = type->words;
        for (const field_info& field : type->fields) {
            parts.push_back(field.name + ": " + to_string(field.type));
        }
        text += "  " + type->name + " (" + listed(parts, type->fields.empty() ? " or " : ", ") +
                "): " + type->description + '\n';
    }
    return text;
}

} // namespace vigil::ai
