#include "core/hash.hpp"
#include "core/words.hpp"
#include "load/advice.hpp"
#include "load/declare.hpp"
#include "load/subtrees.hpp"
#include "nodes/built_in.hpp"

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai {
namespace detail {
namespace {

/// These keep a small file of subtrees that use each other many times from growing without bound.
constexpr std::size_t max_expression_parts = 1'000'000;
constexpr std::uint32_t max_bytes_per_agent = 4 << 20;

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
    tree_compiler(const json::reader& document, const basic_catalogue& known, json::file_source& files,
                  json::diagnostics& problems)
        : document_(document), problems_(problems), made_(std::make_shared<program>(known)), code_(*made_),
          known_(code_.known), files_(known, files, document), file_shape_(tree_file_shape(known)),
          advisor_(code_) {}

    std::optional<tree> compile() {
        const std::size_t errors = problems_.error_count();
        declare_facts(code_);
        file_scope scope{code_};
        compile_file(scope, document_, nullptr, nullptr, {.running = {code_.reserve({}).offset}});
        if (problems_.error_count() == errors) {
            advisor_.check_signals(problems_);
        }
        if (problems_.error_count() != errors) {
            return std::nullopt;
        }
        advisor_.report(problems_);
        code_.sources = files_.sources();
        code_.document = files_.whole();
        code_.text_fingerprint = fingerprint();
        code_.finish();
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

    /// Nothing more is compiled after this.
    void refuse(const json::reader& place, std::size_t limit, const char* what) {
        if (!std::exchange(is_past_a_limit_, true)) {
            problems_.add({.where = place.where(),
                           .cause = "the tree is past the limit of " + std::to_string(limit) + what,
                           .is_tree_limit = true});
        }
    }

    bool compile_file(file_scope& scope, const json::reader& document, const json::reader* mapping,
                      const file_scope* outer, const position& root) {
        if (document.raw().is_object() && document["type"] && !document["root"]) {
            document.error("this is a node, not a tree file", R"(put it inside {"root": ...})");
            return false;
        }
        document.check(file_shape_);
        if (!document.raw().is_object()) {
            return false;
        }
        declare_file(scope, document, mapping, outer);
        const auto id = static_cast<node_id>(code_.nodes.size());
        const bool is_made = document["root"] && compile_node(scope, document["root"], root);
        code_.own_symbols[id] = std::move(scope.own);
        return is_made;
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
    std::vector<json::reader> children_of(const json::reader& object, const node_type* type) {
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
            return {};
        }
        return list.items();
    }

    void check_limits(const json::reader& object, const position& at, bool is_subtree) {
        if (++(is_subtree ? subtree_count_ : node_count_) > max_nodes) {
            refuse(object, max_nodes, " nodes");
        }
        if (at.level > max_levels || files_.depth() > max_levels) {
            refuse(object, max_levels, " levels");
        }
        if (code_.expressions.size() > max_expression_parts) {
            refuse(object, max_expression_parts, " keys and parts of expressions");
        }
        if (code_.lane_bytes > max_bytes_per_agent) {
            refuse(object, max_bytes_per_agent, " bytes for each agent");
        }
    }

    /// Returns whether a node was made. After an error the program is only good for finding more.
    bool compile_node(const file_scope& scope, const json::reader& object, const position& at) {
        if (is_past_a_limit_) {
            return false;
        }
        const node_type* const type = type_of(object);
        const bool is_subtree = type != nullptr && type->kind == node_kind::subtree;
        check_limits(object, at, is_subtree);
        if (type == nullptr || is_past_a_limit_) {
            if (object.raw().is_object() && !is_past_a_limit_) {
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
        code_.infos.push_back(
            {.type = type,
             .name = object["name"].string().value_or(""),
             .note = object["note"].string().value_or(""),
             .summary = summary_of(object, type->parameters),
             .summary_as_child =
                 at.reader_of_fields ? summary_of(object, at.reader_of_fields->child_parameters) : "",
             .parent = at.parent,
             .origin = object.where(),
             .steps = at.steps});

        const std::vector<json::reader> written = children_of(object, type);
        const flag child_running{code_.reserve({}, is_subtree ? 1 : written.size()).offset};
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

        if (is_past_a_limit_) {
            return false;
        }
        node_source source(scope, object, id, std::move(children));
        code_.nodes[id] = type->is_built_in() ? type->build(source) : build_hosted(source);
        link(source, at, child_running);
        advisor_.consider(source);
        code_.signatures[id] =
            combine(combine(combine(0, type->name), code_.infos[id].name), code_.infos[id].summary);
        if (at.reader_of_fields != nullptr) {
            fields_hash_ = combine(fields_hash_, code_.infos[id].summary_as_child);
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
            ++made.child_total;
            made.is_contested = made.is_contested || made.children.back()->is_contested;
        }
        if (made.is_contested) {
            code_.scratch_bytes.resize(std::max<std::size_t>(code_.scratch_bytes.size(), at.depth + 1));
            code_.scratch_bytes[at.depth] = std::max(code_.scratch_bytes[at.depth], made.scratch_bytes());
        }
    }

    bool compile_subtree(const file_scope& outer, const json::reader& object, const position& root) {
        const std::optional<json::reader> document = files_.open(object["file"]);
        if (!document) {
            return false;
        }
        // Its keys are named after the use, so that a reload finds them again.
        const std::string& name = code_.infos[root.parent].name;
        std::string prefix = outer.prefix + (name.empty() ? object["file"].path()->stem().string() : name);
        if (const std::size_t uses = ++prefix_uses_[prefix]; uses > 1) {
            prefix += '#' + std::to_string(uses);
        }
        file_scope scope{code_, {}, prefix + '/'};
        const json::reader mapping = object["keys"];
        const bool is_made = compile_file(scope, *document, &mapping, &outer, root);
        files_.close();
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
                hash = combine(hash, key.type.signature());
            }
        }
        for (const semaphore_info& semaphore : code_.semaphores) {
            hash = combine(combine(combine(hash, semaphore.name), to_string(semaphore.scope)),
                           semaphore.permits);
        }
        return hash;
    }

    const json::reader& document_;
    json::diagnostics& problems_;
    std::shared_ptr<program> made_;
    program& code_;
    const basic_catalogue& known_;
    subtree_files files_;
    json::shape file_shape_;
    advisor advisor_;
    bool is_past_a_limit_ = false;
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
    return detail::tree_compiler(document, known, files, problems).compile();
}

std::optional<tree> load_tree(file_name file, const basic_catalogue& known, json::file_source& files,
                              json::diagnostics& problems, const json::location& named_at) {
    const std::size_t errors = problems.error_count();
    const std::optional<json::document> parsed = json::load(
        file.path ? *static_cast<const std::filesystem::path*>(file.path) : std::filesystem::path(file.text),
        files, problems, named_at);
    std::optional<tree> loaded =
        parsed ? read_tree(json::reader(*parsed, problems), known, files, problems) : std::nullopt;
    return problems.error_count() == errors ? loaded : std::nullopt;
}

std::optional<tree> load_tree(file_name file, const basic_catalogue& known, json::file_source& files,
                              json::diagnostics& problems) {
    return load_tree(file, known, files, problems, {});
}

std::optional<tree> parse_tree(std::string_view text, const basic_catalogue& known,
                               json::diagnostics& problems) {
    const std::size_t errors = problems.error_count();
    const std::optional<json::document> parsed = json::parse(text, {}, problems);
    return problems.error_count() == errors ? compile_tree(parsed->root, known, problems) : std::nullopt;
}

std::optional<tree> compile_tree(const json::value& document, const basic_catalogue& known,
                                 json::diagnostics& problems) {
    return read_tree(json::reader(document, {"tree"}, problems), known, json::disk(), problems);
}

tree load_tree(file_name file, const basic_catalogue& known) {
    json::diagnostics problems;
    return detail::or_throw(load_tree(file, known, json::disk(), problems), problems);
}

tree parse_tree(std::string_view text, const basic_catalogue& known) {
    json::diagnostics problems;
    return detail::or_throw(parse_tree(text, known, problems), problems);
}

tree compile_tree(const json::value& document, const basic_catalogue& known) {
    json::diagnostics problems;
    return detail::or_throw(compile_tree(document, known, problems), problems);
}

} // namespace vigil::ai
