#pragma once

#include <vigil/json/names.hpp>
#include <vigil/json/value.hpp>

#include <limits>
#include <string>
#include <vector>

namespace vigil::json {

/// Both ends are allowed.
struct range {
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
};

struct field;

/// What a value in a file may be. Declare it once, with the functions in `shapes`; `reader::check` holds
/// files to it and `schema_of` describes it to text editors.
struct shape {
    enum class form {
        any,
        boolean,
        number,
        integer,
        string,
        choice,
        point,
        list,
        record,
        dictionary,
        either
    };

    form is = form::any;
    json::range range;
    std::vector<std::string> choices;
    /// A list's item, a dictionary's value, or the alternatives of `either`.
    std::vector<shape> parts;
    std::vector<field> fields;
    /// What messages call one of a record's fields or one of the choices, such as "stat".
    std::string noun;
    /// Members that `schema_of` adds to what it derives, such as a `$ref` or `examples`.
    value extra_schema;
};

struct field {
    std::string name;
    json::shape shape;
    std::string description;
    /// What leaving it out means, for schemas and forms; null for nothing to show.
    value fallback;
    bool required = false;
};

namespace shapes {

/// Not checked: its reader does that. `schema` describes it.
shape any(value schema = {});
shape boolean();
shape number(range allowed = {});
shape integer(range allowed = {});
shape string();
/// One of these words, in any letter case.
shape choice(const name_list& words, std::string noun = "value");
/// `[x, y]`.
shape point();
shape list(shape item);
/// An object with these fields and no others.
shape record(std::vector<field> fields, std::string noun = "field");
/// An object whose keys the user chooses.
shape dictionary(shape entry);
/// The value's kind (string, array, object, ...) picks the alternative, so each must be of another kind.
shape either(std::vector<shape> alternatives);
/// The record at the top of a file: `$schema`, `format` (up to `newest_format`) and `note`, then `fields`.
shape file(std::vector<field> fields, int newest_format = 1);

} // namespace shapes

/// A JSON Schema (draft 7) for a part of a file.
value schema_of(const shape& described);
/// A whole schema file.
value schema_file(std::string_view title, const shape& described);

} // namespace vigil::json
