#include <vigil/ui/detail/editor_state.hpp>

#include <algorithm>

namespace vigil::ui {

colour colour_of(ai::node_kind kind) {
    switch (kind) {
    case ai::node_kind::composite:
        return theme::muted;
    case ai::node_kind::decorator:
        return theme::aborted;
    case ai::node_kind::condition:
        return theme::value;
    case ai::node_kind::subtree:
        return theme::running;
    default:
        return theme::accent;
    }
}

colour colour_of(json::severity severity) {
    return severity == json::severity::error ? mix(theme::failure, theme::text, 0.3F) : theme::warning;
}

std::string words_of(const json::diagnostic& problem) {
    return problem.cause + (problem.fix.empty() ? "" : "; " + problem.fix);
}

bool editor_state::go_to(const ai::tree_documents::cursor& place) {
    ai::tree_documents::cursor wanted{json::normal_path(place.file), place.node};
    if (json::diagnostics problems; !documents.open(wanted.file, problems)) {
        say(problems.text(), theme::warning);
        return false;
    }
    while (!wanted.node.empty() && ai::node_at(documents.root(wanted.file), wanted.node) == nullptr) {
        wanted.node.pop_back();
    }
    if (wanted.file != at_.file) {
        running_root_.reset();
    }
    at_ = std::move(wanted);
    catalogue_ = documents.catalogue(file());
    return true;
}

void editor_state::enter(const path& subtree) {
    if (const ai::tree_documents::cursor from = at_; go_to({subtree, {}})) {
        trail_.push_back(from);
    }
}

void editor_state::go_back() {
    const ai::tree_documents::cursor last = trail_.back();
    trail_.pop_back();
    go_to(last);
}

void editor_state::close_all() {
    documents.close_all();
    at_ = {};
    trail_.clear();
    message.clear();
}

void editor_state::apply(const std::optional<ai::tree_edit>& edit) {
    if (edit) {
        apply({{file(), edit->file}}, {file(), edit->focus});
    }
}

void editor_state::apply(const ai::tree_documents::changes& changed,
                         const ai::tree_documents::cursor& after) {
    message.clear();
    documents.commit(changed, at_, after);
    go_to(after);
    begin_frame(watched_);
}

void editor_state::add(const ai::node_address& address, ai::placement place, const json::value& node) {
    const std::optional<ai::tree_edit> edit = ai::add_node(root(), catalogue(), address, place, node);
    apply(edit);
    asks_for_fields = edit.has_value();
}

void editor_state::add(const json::value& node) {
    const ai::node_type* const type = ai::type_of_node(chosen_node(), catalogue());
    const bool takes_more = type != nullptr && ai::can_hold(*type, ai::children_of(chosen_node()).size() + 1);
    add(ai::node_address(chosen()), takes_more ? ai::placement::inside : ai::placement::after, node);
}

void editor_state::begin_frame(const ai::debug_focus* watched) {
    watched_ = watched != nullptr && watched->has_selection() ? watched : nullptr;
    running_root_.reset();
    node_problems_.clear();
    if (!has_file()) {
        return;
    }
    go_to(at_);
    for (const json::diagnostics* problems : {&documents.problems(file()), &documents.refusal()}) {
        for (const json::diagnostic& problem : problems->all()) {
            std::optional<ai::node_field> found = ai::locate(problem.where);
            if (!found || problem.where.file != file().string()) {
                continue;
            }
            // A child that is missing is its parent's problem.
            while (!found->node.empty() && ai::node_at(root(), found->node) == nullptr) {
                found->node.pop_back();
            }
            const auto [first, last] = node_problems_.equal_range(found->node);
            if (std::none_of(first, last,
                             [&](const auto& known) { return known.second.second == problem; })) {
                node_problems_.emplace(found->node, std::pair(found->field, problem));
            }
        }
    }
    if (watched_ == nullptr) {
        return;
    }
    const ai::tree& tree = watched_->tree();
    for (ai::node_id node = 0; node < tree.nodes().size(); ++node) {
        if (tree[node].steps.empty() && json::normal_path(tree[node].origin.file) == file() &&
            (!running_root_ || watched_->is_running(node))) {
            running_root_ = node;
        }
    }
    is_as_run_ =
        running_root_ && std::any_of(tree.sources().begin(), tree.sources().end(), [&](const auto& source) {
            return source.file == tree[*running_root_].origin.file && source.document == root();
        });
    running_tree_ = tree;
}

bool editor_state::has_running_use() const {
    return running_root_ && watched_->has_selection() && running_tree_ == watched_->tree();
}

std::optional<ai::node_id> editor_state::running_node(const ai::node_address& address) const {
    if (!has_running_use() || !is_as_run_) {
        return std::nullopt;
    }
    ai::node_id node = *running_root_;
    for (const std::uint32_t step : address) {
        if (step >= (*running_tree_)[node].children.size()) {
            return std::nullopt;
        }
        node = (*running_tree_)[node].children[step];
    }
    return node;
}

std::optional<std::string> editor_state::value_now(std::string_view expression) const {
    ai::live_target* const live = has_running_use() ? watched_->target().live() : nullptr;
    return live != nullptr ? live->evaluate(watched_->selected(), *running_root_, expression) : std::nullopt;
}

std::vector<std::pair<std::string, json::diagnostic>>
editor_state::problems_at(const ai::node_address& address) const {
    std::vector<std::pair<std::string, json::diagnostic>> found;
    for (auto [next, last] = node_problems_.equal_range(address); next != last; ++next) {
        found.push_back(next->second);
    }
    return found;
}

void editor_state::say(std::string words, colour paint) {
    message = std::move(words);
    message_paint = paint;
}

} // namespace vigil::ui
