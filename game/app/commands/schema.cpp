#include "game/app/commands/schema.hpp"

#include "game/app/file_kind.hpp"
#include "game/app/named_files.hpp"
#include "game/match/output_file.hpp"

#include <vigil/json/names.hpp>
#include <vigil/json/write.hpp>

#include <iostream>

namespace vigil::app {

exit_status run_schema(const schema_options& options) {
    const auto game = named_catalogue(options.catalogue);
    const auto text_of = [&](file_kind kind) {
        return json::to_tidy(game && kind == file_kind::tree ? ai::tree_schema(*game) : schema_for(kind));
    };
    const std::string wanted = game && options.kind.empty() ? "tree" : options.kind;
    json::name_list names;
    for (const file_kind_declaration& each : file_kinds) {
        if (game && each.kind != file_kind::tree && each.kind != file_kind::trace &&
            each.kind != file_kind::catalogue) {
            continue;
        }
        names.push_back(each.name);
        if (!options.folder.empty()) {
            const auto file =
                std::filesystem::path(options.folder) / (std::string(each.name) + ".schema.json");
            json::write_output(file, match::outputs::schema, text_of(each.kind));
        } else if (json::same_name(each.name, wanted)) {
            std::cout << text_of(each.kind);
            return exit_status::fine;
        }
    }
    if (options.folder.empty()) {
        throw std::runtime_error("unknown kind of file " + json::quote(wanted) + "; " +
                                 json::suggest(wanted, names));
    }
    return exit_status::fine;
}

} // namespace vigil::app
