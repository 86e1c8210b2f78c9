#include "game/app/commands/schema.hpp"

#include "game/app/file_kind.hpp"
#include "game/match/output_file.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/write.hpp>

#include <iostream>

namespace vigil::app {

exit_status run_schema(const schema_options& options) {
    json::name_list names;
    for (const file_kind_declaration& each : file_kinds) {
        names.push_back(each.name);
        if (!options.folder.empty()) {
            const auto file =
                std::filesystem::path(options.folder) / (std::string(each.name) + ".schema.json");
            json::write_output(file, match::outputs::schema, json::to_tidy(schema_for(each.kind)));
        } else if (json::same_name(each.name, options.kind)) {
            std::cout << json::to_tidy(schema_for(each.kind));
            return exit_status::fine;
        }
    }
    if (options.folder.empty()) {
        throw std::runtime_error("unknown kind of file " + json::quote(options.kind) + "; " +
                                 json::suggest(options.kind, names));
    }
    return exit_status::fine;
}

} // namespace vigil::app
