#include <vigil/ai/population_target.hpp>

#include <vigil/ai/load.hpp>
#include <vigil/json/write.hpp>

#include <algorithm>
#include <utility>

namespace vigil::ai {
namespace {

/// The agents of a crowd are looked at in turn.
constexpr std::size_t most_sampled_per_tick = 256;

} // namespace

population_target::population_target(host_ref host, namer names) : host_(host), names_(std::move(names)) {}

population_target::~population_target() {
    for (population* agents : single_) {
        agents->observe(other_);
    }
    for (community* agents : communities_) {
        agents->observe(other_);
    }
}

void population_target::add(population& agents) {
    single_.push_back(&agents);
    agents.observe(this);
    list_members();
}

void population_target::add(community& agents) {
    communities_.push_back(&agents);
    agents.observe(this);
    list_members();
}

std::vector<population*> population_target::populations() const {
    std::vector<population*> all = single_;
    for (community* group : communities_) {
        for (population& agents : *group) {
            all.push_back(&agents);
        }
    }
    return all;
}

population& population_target::population_at(std::size_t index) const {
    return index < single_.size() ? *single_[index] : *populations()[index];
}

void population_target::list_members() {
    const std::vector<population*> all = populations();
    std::vector<std::vector<agent_id>> present;
    present.reserve(all.size());
    for (const population* agents : all) {
        present.push_back(agents->agents());
    }
    if (present == listed_) {
        return;
    }
    std::map<entity, member> members;
    order_.clear();
    for (std::size_t index = 0; index < all.size(); ++index) {
        for (const agent_id agent : present[index]) {
            if (members.try_emplace(all[index]->entity_of(agent), member{index, agent}).second) {
                order_.push_back(all[index]->entity_of(agent));
            }
        }
    }
    // Of those that have gone, only the one that is being looked at stays.
    for (const auto& [self, before] : members_) {
        if (!members.contains(self) && self == watched() && before.population < all.size()) {
            history_.add_stop(self, clock_.now);
            members.emplace(self, member{before.population, {}});
            order_.push_back(self);
        } else if (!members.contains(self)) {
            history_.forget(self);
        }
    }
    members_ = std::move(members);
    listed_ = std::move(present);
}

void population_target::add_to_history(entity self) {
    if (!is_live(self)) {
        return;
    }
    const agent_link link = find(self);
    if (const std::optional<status> result = link.agents->result(link.agent)) {
        history_.add_tick(self, clock_.now, *result,
                          find_active_branch(link.agents->tree(), [&](node_id node) {
                              return link.agents->is_running(link.agent, node);
                          }));
    }
}

void population_target::update() {
    stop_at_breakpoint();
    list_members();
    double now = 0;
    for (const population* agents : populations()) {
        now = std::max(now, agents->now());
    }
    if (now == clock_.now) {
        return;
    }
    if (now < clock_.now || !std::exchange(has_ticked_, true)) {
        history_ = {};
        clock_.first = now;
    }
    clock_.now = clock_.last = now;
    for (std::size_t count = std::min(order_.size(), most_sampled_per_tick); count > 0; --count) {
        add_to_history(order_[next_sampled_++ % order_.size()]);
    }
    if (order_.size() > most_sampled_per_tick) {
        add_to_history(watched());
    }
}

bool population_target::may_tick() {
    update();
    if (ticks_owed_ > 0) {
        --ticks_owed_;
        return true;
    }
    return !paused_;
}

void population_target::set_paused(bool paused) {
    paused_ = paused;
    ticks_owed_ = 0;
}

std::string population_target::name_of(entity thing) const {
    return !names_ && other_ != nullptr ? other_->name_of(thing) : to_string(value{thing}, names_);
}

live_target::agent_link population_target::find(entity self) const {
    const auto found = members_.find(self);
    return found == members_.end()
               ? agent_link{}
               : agent_link{&population_at(found->second.population), found->second.agent};
}

void population_target::force(entity self, node_id node, std::optional<status> result) {
    if (is_live(self)) {
        population_at(members_.at(self).population).force(members_.at(self).agent, node, result);
    }
}

bool population_target::set(entity self, key_id key, const json::value& written) {
    if (!is_live(self)) {
        return false;
    }
    population& agents = population_at(members_.at(self).population);
    const key_info& declared = agents.tree().keys()[key];
    const auto named = std::find_if(order_.begin(), order_.end(), [&](entity each) {
        return declared.type == value_type::entity && name_of(each) == written.string();
    });
    json::diagnostics problems;
    const std::optional<value> read = named != order_.end()
                                          ? value{*named}
                                          : read_value(json::reader(written, {}, problems), declared.type);
    if (!read || problems.has_errors()) {
        return false;
    }
    agents.set(members_.at(self).agent, key, *read);
    return true;
}

const basic_catalogue& population_target::catalogue(const path& file) const {
    const std::vector<population*> all = populations();
    const auto runs_it = std::find_if(all.begin(), all.end(), [&](const population* agents) {
        return source_in(agents->tree(), file) != nullptr;
    });
    return (runs_it != all.end() ? *runs_it : all.at(0))->tree().catalogue();
}

json::value population_target::running_root(const path& file) const {
    for (const population* agents : populations()) {
        if (const tree_source* source = source_in(agents->tree(), file)) {
            return source->document;
        }
    }
    return {};
}

std::vector<tree_host::path> population_target::running_trees() const {
    std::vector<path> files;
    for (const population* agents : populations()) {
        for (const tree_source& source : agents->tree().sources()) {
            files.push_back(json::normal_path(source.file));
        }
    }
    return files;
}

json::diagnostics population_target::run(const json::file_texts& edited) {
    json::diagnostics problems;
    std::vector<std::pair<population*, tree>> reloads;
    for (population* agents : populations()) {
        json::memory_files files(json::disk());
        bool is_touched = false;
        for (const tree_source& source : agents->tree().sources()) {
            files.put(source.file, json::to_tidy(source.document));
            is_touched = is_touched || edited.contains(json::normal_path(source.file));
        }
        for (const auto& [file, text] : edited) {
            files.put(file, text);
        }
        if (auto loaded = is_touched
                              ? load_tree(agents->tree().file(), agents->tree().catalogue(), files, problems)
                              : std::nullopt) {
            reloads.emplace_back(agents, std::move(*loaded));
        }
    }
    for (std::size_t index = 0; index < reloads.size() && !problems.has_errors(); ++index) {
        reloads[index].first->reload(reloads[index].second, host_);
    }
    return problems;
}

tree_host::path population_target::home_folder() const {
    const std::vector<population*> all = populations();
    return all.empty() ? tree_host::home_folder() : path(all.front()->tree().file()).parent_path();
}

node_batch population_target::for_other(node_batch batch) const {
    for (unsigned lane = 0; lane < batch.width(); ++lane) {
        const std::uint64_t bit = std::uint64_t{1} << lane;
        if ((batch.members & bit) != 0 && other_->watches(batch.entities()[lane]) < attention::events) {
            batch.members &= ~bit;
        }
    }
    batch.entered &= batch.members;
    batch.succeeded &= batch.members;
    batch.running &= batch.members;
    return batch;
}

attention population_target::watches(entity self) const {
    return std::max(live_target::watches(self), other_ != nullptr ? other_->watches(self) : attention::none);
}

void population_target::entered_together(const node_batch& batch) {
    live_target::entered_together(batch);
    if (other_ != nullptr) {
        if (const node_batch theirs = for_other(batch); theirs.members != 0) {
            other_->entered_together(theirs);
        }
    }
}

void population_target::ticked_together(const node_batch& batch) {
    live_target::ticked_together(batch);
    if (other_ != nullptr) {
        if (const node_batch theirs = for_other(batch); theirs.members != 0) {
            other_->ticked_together(theirs);
        }
    }
}

void population_target::aborted(const node_event& event, const reason& why) {
    live_target::aborted(event, why);
    if (other_ != nullptr && other_->watches(event.self) != attention::none) {
        other_->aborted(event, why);
    }
}

void population_target::removed(const node_event& event) {
    if (other_ != nullptr && other_->watches(event.self) != attention::none) {
        other_->removed(event);
    }
}

} // namespace vigil::ai
