#include <vigil/json/shape.hpp>

#include <cmath>

namespace vigil::json {
namespace shapes {

shape any(value schema) {
    return {.extra_schema = std::move(schema)};
}

shape boolean() {
    return {.is = shape::form::boolean};
}

shape number(range allowed) {
    return {.is = shape::form::number, .range = allowed};
}

shape integer(range allowed) {
    return {.is = shape::form::integer, .range = allowed};
}

shape string() {
    return {.is = shape::form::string};
}

shape choice(const name_list& words, std::string noun) {
    return {.is = shape::form::choice,
            .choices = std::vector<std::string>(words.begin(), words.end()),
            .noun = std::move(noun)};
}

shape point() {
    return {.is = shape::form::point};
}

shape list(shape item) {
    return {.is = shape::form::list, .parts = {std::move(item)}};
}

shape record(std::vector<field> fields, std::string noun) {
    return {.is = shape::form::record, .fields = std::move(fields), .noun = std::move(noun)};
}

shape dictionary(shape entry) {
    return {.is = shape::form::dictionary, .parts = {std::move(entry)}};
}

shape either(std::vector<shape> alternatives) {
    return {.is = shape::form::either, .parts = std::move(alternatives)};
}

shape file(std::vector<field> fields, int newest_format) {
    fields.insert(
        fields.begin(),
        {{"$schema", string(), "The JSON Schema that a text editor should use for this file."},
         {"format", integer({1, static_cast<double>(newest_format)}), "The version of the file's format.", 1},
         {"note", string(), "Words for whoever reads the file."}});
    return record(std::move(fields));
}

} // namespace shapes

namespace {

object number_schema(const shape& described) {
    object schema{{"type", described.is == shape::form::integer ? "integer" : "number"}};
    if (std::isfinite(described.range.least)) {
        schema.push_back({"minimum", described.range.least});
    }
    if (std::isfinite(described.range.most)) {
        schema.push_back({"maximum", described.range.most});
    }
    return schema;
}

object record_schema(const shape& described) {
    object properties;
    array required;
    for (const field& each : described.fields) {
        object property;
        if (!each.description.empty()) {
            property.push_back({"description", each.description});
        }
        if (!each.fallback.is_null()) {
            property.push_back({"default", each.fallback});
        }
        const value own = schema_of(each.shape);
        value merged(std::move(property));
        for (const member& keyword : own.members()) {
            merged.set(keyword.key, keyword.value);
        }
        properties.push_back({each.name, merged});
        if (each.required) {
            required.emplace_back(each.name);
        }
    }
    object schema{{"type", "object"}, {"additionalProperties", false}};
    if (!required.empty()) {
        schema.push_back({"required", required});
    }
    schema.push_back({"properties", properties});
    return schema;
}

object derived_schema(const shape& described) {
    array parts;
    for (const shape& part : described.parts) {
        parts.push_back(schema_of(part));
    }
    switch (described.is) {
    case shape::form::any:
        break;
    case shape::form::boolean:
        return {{"type", "boolean"}};
    case shape::form::number:
    case shape::form::integer:
        return number_schema(described);
    case shape::form::string:
        return {{"type", "string"}};
    case shape::form::choice:
        return {{"enum", array(described.choices.begin(), described.choices.end())}};
    case shape::form::point:
        return {{"type", "array"}, {"minItems", 2}, {"maxItems", 2}, {"items", object{{"type", "number"}}}};
    case shape::form::list:
        return {{"type", "array"}, {"items", parts.front()}};
    case shape::form::record:
        return record_schema(described);
    case shape::form::dictionary:
        return {{"type", "object"}, {"additionalProperties", parts.front()}};
    case shape::form::either:
        return {{"anyOf", parts}};
    }
    return {};
}

} // namespace

value schema_of(const shape& described) {
    value schema(derived_schema(described));
    for (const member& each : described.extra_schema.members()) {
        schema.set(each.key, each.value);
    }
    return schema;
}

value schema_file(std::string_view title, const shape& described) {
    value schema = schema_of(described);
    object& members = schema.edit_members();
    members.insert(members.begin(),
                   {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}});
    return schema;
}

} // namespace vigil::json
