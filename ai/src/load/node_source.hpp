#pragma once

#include "core/program.hpp"

#include <vigil/json/reader.hpp>

namespace vigil::ai::detail {

/// The names that one use of one file sees, and the program that it is compiled into.
struct file_scope {
    program& code;
    symbols own;
    /// What its private keys' names start with.
    std::string prefix;

    /// Gives a stand-in after an error, so that compiling can go on to find the others.
    const expression& compile(const json::reader& written, const std::optional<data_type>& wanted) const;
    void mark_used(const expression& used) const;
};

/// The fields of one JSON object, as some declared parameters. One that is left out has its fallback. A wrong
/// one is reported and gives a harmless value.
class settings {
public:
    settings(const file_scope& scope, json::reader object, const std::vector<parameter_info>& declared)
        : scope_(&scope), object_(std::move(object)), declared_(&declared) {}

    const parameter_info& declaration(std::string_view name) const;
    json::reader field(std::string_view name) const { return object_[name]; }

    const expression& formula(std::string_view name, const std::optional<data_type>& wanted = {}) const;
    /// An expression that is somewhere inside a parameter.
    const expression& compile(const json::reader& written, const data_type& wanted) const {
        return scope_->compile(written, wanted);
    }
    /// The ranges hold for constants; what an expression comes to is known only when it runs.
    const expression& number(std::string_view name, json::range allowed = {}) const;
    const expression& number_above_zero(std::string_view name) const;
    const expression& count(std::string_view name) const;
    /// Null after an error.
    const expression* key(std::string_view name) const;
    const expression* key_named(const json::reader& place, std::string_view name,
                                const std::optional<data_type>& wanted, bool is_written) const;
    std::string text(std::string_view name) const;
    bool is_on(std::string_view name) const;
    std::size_t choice(std::string_view name) const;
    /// Checked against its shape.
    json::reader data(std::string_view name) const;
    /// Null if it does not fit.
    json::value checked_data(std::string_view name) const;
    /// An index into the program's semaphores, or past them after an error.
    std::uint32_t semaphore(std::string_view name) const;

    /// The expression that was compiled for a parameter, if any was.
    const expression* compiled(std::string_view name) const;
    program& code() const { return scope_->code; }

private:
    json::reader field_or_fallback(std::string_view name) const;

    const file_scope* scope_;
    json::reader object_;
    const std::vector<parameter_info>* declared_;
    mutable std::vector<std::pair<std::string_view, const expression*>> compiled_;
};

/// What a node is made from, once its children have been.
class node_source : public settings {
public:
    node_source(const file_scope& scope, const json::reader& object, node_id id,
                std::vector<settings> children)
        : settings(scope, object, scope.code.infos[id].type->parameters), id_(id),
          children_(std::move(children)) {}

    node_id id() const { return id_; }
    const node_type& type() const { return *code().infos[id_].type; }
    /// The fields that this node reads from each child.
    const std::vector<settings>& child_settings() const { return children_; }
    std::uint32_t child_count() const { return static_cast<std::uint32_t>(children_.size()); }
    bool has_only_checks() const;
    const node& child(std::uint32_t index) const { return *code().nodes[code().infos[id_].children[index]]; }
    node_info& child_info(std::uint32_t index) const {
        return code().infos[code().infos[id_].children[index]];
    }
    /// Has the signal passed to `receiver.receive`, with that index.
    void listen(const std::string& signal, const signal_receiver& receiver, std::uint32_t index,
                const expression* into) const;
    void note_planner() const { code().plans = true; }

    /// These set aside state in every block. A reload or a restore carries it over by its type, and by the
    /// order of the calls.
    template <class Value>
    column<Value> own() {
        return {reserve({.layout = &layout_of<Value>()})};
    }
    template <class Value>
    column<Value> for_each_child() {
        return {reserve({.layout = &layout_of<Value>(), .per_child = true})};
    }
    /// For the cell of a string, a list or a record, whose contents are then kept.
    column<cell> own_box() { return code().boxes.emplace_back(own<cell>()); }
    flag own_flag() { return {reserve({})}; }
    flag flag_for_each_child() { return {reserve({.per_child = true})}; }
    /// These are neither saved nor carried over: they are then zero.
    template <class Value>
    column<Value> scratch(std::uint32_t count = 1) {
        return {reserve(
            {.layout = &layout_of<Value>(), .is_saved = false, .is_in_first_format = false, .count = count})};
    }
    flag scratch_flag_for_each_child() { return {reserve({.per_child = true, .is_saved = false})}; }
    std::uint32_t reserve(const region& wanted) {
        return regions.emplace_back(code().reserve(wanted, wanted.per_child ? children_.size() : 1)).offset;
    }

    std::vector<region> regions;
    /// Warnings that are given only if the tree has no errors.
    json::diagnostics advice;

private:
    node_id id_;
    std::vector<settings> children_;
};

} // namespace vigil::ai::detail
