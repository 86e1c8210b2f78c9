#include "core/hash.hpp"
#include "core/words.hpp"
#include "load/advice.hpp"
#include "load/declare.hpp"
#include "nodes/built_in.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>

namespace vigil::ai {
namespace detail {
namespace {

/// These keep a small file of subtrees that use each other many times from growing without bound.
constexpr std::size_t max_expression_parts = 1'000'000;
constexpr std::uint32_t max_bytes_per_agent = 4 << 20;

struct limit_passed {};

std::string compact_by_name(json::value given) {
    if (given.is_object()) {
        json::object& members = given.edit_members();
        std::sort(members.begin(), members.end(), [](const auto& a, const auto& b) { return a.key < b.key; });
    }
    return json::to_compact(given);
}

std::string summary_of(const json::reader& object, const std::vector<parameter_info>& declared) {
    std::vector<std::string> parts;
    for (const parameter_info& parameter : declared) {
        if (const json::value* const given = object.raw().find(parameter.name)) {
            const bool speaks_for_itself =
                given->is_string() && &parameter == &declared.front() &&
                (parameter.name == "when" || parameter.kind == parameter_kind::text);
            parts.push_back((speaks_for_itself ? "" : parameter.name + ' ') +
                            (given->is_string() ? given->string() : compact_by_name(*given)));
        }
    }
    return listed(parts, ", ");
}

class tree_compiler {
public:
    tree_compiler(const basic_catalogue& known, json::file_source& files, json::diagnostics& problems)
        : known_(known), files_(files), problems_(problems), code_(*made_), advisor_(code_) {}

    std::optional<tree> compile(const json::reader& document) {
        const std::size_t errors = problems_.error_count();
        code_.types = known_.types();
        code_.host_type = &known_.host_type();
        code_.log = known_.log();
        code_.file = document.file();
        code_.document = document.raw();
        declare_facts(code_, known_);
        file_scope scope{code_};
        open_files_.push_back(std::filesystem::path(document.file()).lexically_normal());
        try {
            compile_file(scope, document, nullptr, nullptr, {.running = {reserve_columns(code_, 0, 1)}});
        } catch (const limit_passed&) {
            return std::nullopt;
        }
        if (problems_.error_count() != errors) {
            return std::nullopt;
        }
        advisor_.report(problems_);
        code_.root_symbols = std::move(scope.own);
        code_.fingerprint = fingerprint();
        return tree(std::move(made_));
    }

private:
    /// Where a node hangs.
    struct position {
        node_id parent = no_node;
        /// The type whose fields the node carries for its parent.
        const node_type* reader_of_fields = nullptr;
        flag running;
        std::uint32_t depth = 0;
        /// Like `depth`, but a `subtree` only stands for its root.
        std::size_t level = 1;
        std::vector<std::uint32_t> steps;
        /// Under a node of an unknown type, so that nobody can say which fields it should carry.
        bool is_adrift = false;
    };

    [[noreturn]] static void refuse(const json::reader& place, std::size_t limit, const char* what) {
        place.error("the tree is past the limit of " + std::to_string(limit) + what);
        throw limit_passed{};
    }

    bool compile_file(file_scope& scope, const json::reader& document, const json::reader* mapping,
                      const file_scope* outer, const position& root) {
        if (document.raw().is_object() && document["type"] && !document["root"]) {
            document.error("this is a node, not a tree file", R"(put it inside {"root": ...})");
            return false;
        }
        document.check(tree_file_shape());
        if (!document.raw().is_object()) {
            return false;
        }
        declare_file(scope, document, mapping, outer);
        return document["root"] && compile_node(scope, document["root"], root);
    }

    const node_type* type_of(const json::reader& object) {
        if (!object.raw().is_object()) {
            object.expected(R"(a node, such as {"type": "idle"})");
            return nullptr;
        }
        const std::optional<std::string> name = object.required("type").string();
        const node_type* const found = name ? known_.find(*name) : nullptr;
        if (name && found == nullptr) {
            const auto is_that_test = [&](const fact_info& fact) {
                return fact.name == *name && fact.type == value_type::boolean;
            };
            if (std::any_of(known_.facts().begin(), known_.facts().end(), is_that_test)) {
                object["type"].error(json::quote(*name) + " is a fact, not a node type",
                                     R"(write {"type": "condition", "when": )" + json::quote(*name) + '}');
                return nullptr;
            }
            json::name_list names;
            for (const auto& type : known_.types()) {
                names.push_back(type->name);
            }
            object["type"].unknown("node type", *name, names);
        }
        return found;
    }

    static void check_fields(const json::reader& object, const node_type& type, const node_type* parent) {
        json::name_list fields{"type", "name", "note"};
        if (const char* const below = children_field(type.kind)) {
            fields.emplace_back(below);
        }
        const auto allow = [&](const std::vector<parameter_info>& declared) {
            for (const parameter_info& parameter : declared) {
                fields.push_back(parameter.name);
                if (parameter.required) {
                    object.required(parameter.name);
                }
            }
        };
        allow(type.parameters);
        if (parent != nullptr) {
            allow(parent->child_parameters);
        }
        object.check_fields(fields);
    }

    /// With no type, whatever is there, so that the problems below a misspelt node are found too.
    static std::vector<json::reader> children_of(const json::reader& object, const node_type* type) {
        const node_kind kind = type              ? type->kind
                               : object["child"] ? node_kind::decorator
                                                 : node_kind::composite;
        if (kind == node_kind::decorator && object.required("child")) {
            return {object["child"]};
        }
        if (kind != node_kind::composite) {
            return {};
        }
        const json::reader list = type ? object.required("children") : object["children"];
        if (list.raw().is_array() && list.raw().items().empty()) {
            list.error("a composite needs at least one child");
        }
        if (list.raw().items().size() >= max_nodes) {
            refuse(list, max_nodes, " nodes");
        }
        return list.items();
    }

    void check_limits(const json::reader& object, const position& at, bool is_subtree) {
        if (++(is_subtree ? subtree_count_ : node_count_) > max_nodes) {
            refuse(object, max_nodes, " nodes");
        }
        if (at.level > max_levels || open_files_.size() > max_levels) {
            refuse(object, max_levels, " levels");
        }
        if (code_.expressions.size() > max_expression_parts) {
            refuse(object, max_expression_parts, " keys and parts of expressions");
        }
        if (code_.block_bytes / block_size > max_bytes_per_agent) {
            refuse(object, max_bytes_per_agent, " bytes for each agent");
        }
    }

    /// Returns whether a node was made. After an error the program is only good for finding more.
    bool compile_node(const file_scope& scope, const json::reader& object, const position& at) {
        const node_type* const type = type_of(object);
        const bool is_subtree = type != nullptr && type->kind == node_kind::subtree;
        check_limits(object, at, is_subtree);
        if (type == nullptr) {
            if (object.raw().is_object()) {
                for (const json::reader& child : children_of(object, nullptr)) {
                    compile_node(scope, child,
                                 {.depth = at.depth + 1, .level = at.level + 1, .is_adrift = true});
                }
            }
            return false;
        }
        if (!at.is_adrift) {
            check_fields(object, *type, at.reader_of_fields);
        }
        const auto id = static_cast<node_id>(code_.nodes.size());
        code_.nodes.emplace_back();
        code_.signatures.push_back(0);
        code_.infos.push_back({.type = type,
                               .name = object["name"].string().value_or(""),
                               .note = object["note"].string().value_or(""),
                               .summary = summary_of(object, type->parameters),
                               .parent = at.parent,
                               .origin = object.where(),
                               .steps = at.steps});

        const std::vector<json::reader> written = children_of(object, type);
        const flag child_running{reserve_columns(code_, 0, is_subtree ? 1 : written.size())};
        std::vector<settings> children;
        const auto adopt = [&](const json::reader& child, auto compile_child) {
            const auto child_id = static_cast<node_id>(code_.nodes.size());
            if (compile_child()) {
                code_.infos[id].children.push_back(child_id);
                children.emplace_back(scope, child, type->child_parameters);
            }
        };
        if (is_subtree) {
            const position root{id, nullptr, child_running, at.depth + 1, at.level};
            adopt(object, [&] { return compile_subtree(scope, object, root); });
        }
        for (std::uint32_t index = 0; index < written.size(); ++index) {
            position below{id, type, child_running[index], at.depth + 1, at.level + 1, at.steps};
            below.steps.push_back(index);
            adopt(written[index], [&] { return compile_node(scope, written[index], below); });
        }

        node_source source(scope, object, id, std::move(children));
        code_.nodes[id] = type->is_built_in() ? type->build(source) : build_hosted(source);
        link(source, at, child_running);
        advisor_.consider(source);
        code_.signatures[id] =
            combine(combine(combine(0, type->name), code_.infos[id].name), code_.infos[id].summary);
        if (at.reader_of_fields != nullptr) {
            fields_hash_ = combine(fields_hash_, summary_of(object, at.reader_of_fields->child_parameters));
        }
        return true;
    }

    void link(node_source& source, const position& at, flag child_running) {
        node& made = *code_.nodes[source.id()];
        node_info& info = code_.infos[source.id()];
        made.id = source.id();
        made.end = info.end = static_cast<node_id>(code_.nodes.size());
        made.running = at.running;
        made.child_running = child_running;
        made.depth = at.depth;
        code_.depth = std::max(code_.depth, at.depth);
        made.is_action = source.type().kind == node_kind::action;
        made.regions = std::move(source.regions);
        info.is_check = made.is_check;
        for (const node_id child : info.children) {
            made.children.push_back(code_.nodes[child].get());
            made.is_contested = made.is_contested || made.children.back()->is_contested;
        }
        if (made.is_contested) {
            code_.scratch_bytes.resize(std::max<std::size_t>(code_.scratch_bytes.size(), at.depth + 1));
            code_.scratch_bytes[at.depth] = std::max(code_.scratch_bytes[at.depth], made.scratch_bytes());
        }
    }

    std::string fix_for_missing(const std::filesystem::path& file) const {
        std::vector<std::string> stems;
        for (const std::filesystem::path& neighbour : files_.list(file.parent_path())) {
            if (neighbour.extension() == ".json" && neighbour.lexically_normal() != open_files_.back()) {
                stems.push_back(neighbour.stem().string());
            }
        }
        const auto nearest = json::nearest_name(file.stem().string(), stems);
        return nearest ? "did you mean " + json::quote(std::string(*nearest) + ".json") + '?'
                       : "a subtree's path is relative to the file that names it";
    }

    bool compile_subtree(const file_scope& outer, const json::reader& object, const position& root) {
        const std::optional<std::filesystem::path> written = object["file"].path();
        if (!written) {
            return false;
        }
        const std::filesystem::path file = written->lexically_normal();
        if (auto open = std::find(open_files_.begin(), open_files_.end(), file); open != open_files_.end()) {
            std::string cycle;
            for (; open != open_files_.end(); ++open) {
                cycle += open->filename().string() + " -> ";
            }
            object["file"].error("a subtree includes itself: " + cycle + file.filename().string());
            return false;
        }
        auto [known, is_new] = documents_.try_emplace(file);
        if (is_new && !files_.exists(file)) {
            object["file"].error("there is no file " + json::quote(file.string()), fix_for_missing(file));
        } else if (is_new) {
            known->second = json::load(file, files_, problems_, object["file"].where());
        }
        if (!known->second) {
            return false;
        }
        // Its keys are named after the use, so that a reload finds them again.
        const std::string& name = code_.infos[root.parent].name;
        std::string prefix = outer.prefix + (name.empty() ? file.stem().string() : name);
        if (const std::size_t uses = ++prefix_uses_[prefix]; uses > 1) {
            prefix += '#' + std::to_string(uses);
        }
        file_scope scope{code_, {}, prefix + '/'};
        const json::reader mapping = object["keys"];
        open_files_.push_back(file);
        const bool is_made =
            compile_file(scope, json::reader(*known->second, problems_), &mapping, &outer, root);
        open_files_.pop_back();
        return is_made;
    }

    std::uint64_t fingerprint() const {
        std::uint64_t hash = fields_hash_;
        for (const auto& each : code_.nodes) {
            hash = combine(combine(hash, code_.signatures[each->id]), each->end);
        }
        for (const key_info& key : code_.keys) {
            if (key.scope != scope::fact) {
                hash = combine(combine(hash, key.name), json::to_compact(to_json(key.initial)));
                hash = combine(hash, static_cast<std::uint64_t>(key.type));
            }
        }
        for (const semaphore_info& semaphore : code_.semaphores) {
            hash = combine(combine(combine(hash, semaphore.name), to_string(semaphore.scope)),
                           semaphore.permits);
        }
        for (const region& each : code_.regions) {
            hash = combine(hash, each.lane_bytes);
        }
        return hash;
    }

    const basic_catalogue& known_;
    json::file_source& files_;
    json::diagnostics& problems_;
    std::shared_ptr<program> made_ = std::make_shared<program>();
    program& code_;
    advisor advisor_;
    std::map<std::filesystem::path, std::optional<json::document>> documents_;
    std::vector<std::filesystem::path> open_files_;
    std::map<std::string, std::size_t> prefix_uses_;
    std::size_t node_count_ = 0;
    std::size_t subtree_count_ = 0;
    /// Of the fields that children carry for their parents.
    std::uint64_t fields_hash_ = 0;
};

tree or_throw(std::optional<tree> loaded, const json::diagnostics& problems) {
    problems.throw_if_errors();
    return std::move(*loaded);
}

} // namespace
} // namespace detail

std::optional<tree> read_tree(const json::reader& document, const basic_catalogue& known,
                              json::file_source& files, json::diagnostics& problems) {
    return detail::tree_compiler(known, files, problems).compile(document);
}

std::optional<tree> load_tree(const std::filesystem::path& file, const basic_catalogue& known,
                              json::file_source& files, json::diagnostics& problems,
                              const json::location& named_at) {
    const std::size_t errors = problems.error_count();
    const std::optional<json::document> parsed = json::load(file, files, problems, named_at);
    std::optional<tree> loaded =
        parsed ? read_tree(json::reader(*parsed, problems), known, files, problems) : std::nullopt;
    return problems.error_count() == errors ? loaded : std::nullopt;
}

tree load_tree(const std::filesystem::path& file, const basic_catalogue& known) {
    json::diagnostics problems;
    return detail::or_throw(load_tree(file, known, json::disk(), problems), problems);
}

tree parse_tree(std::string_view text, const basic_catalogue& known) {
    return compile_tree(json::parse_or_throw(text), known);
}

tree compile_tree(const json::value& document, const basic_catalogue& known) {
    json::diagnostics problems;
    return detail::or_throw(
        read_tree(json::reader(document, {"tree"}, problems), known, json::disk(), problems), problems);
}

} // namespace vigil::ai
