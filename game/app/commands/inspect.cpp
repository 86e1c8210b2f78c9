#include "game/app/commands/inspect.hpp"

#include "game/app/terminal.hpp"
#include "game/level/text.hpp"
#include "game/match/output_file.hpp"

#if VIGIL_WINDOW
#include "game/app/window/tool_window.hpp"
#include "game/platform/interruption.hpp"
#endif

#include <vigil/json/names.hpp>
#include <vigil/text.hpp>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>

namespace vigil::app {
namespace {

void warn_of_damage(const ai::recording& recorded, const std::string& file) {
    if (!recorded.damage().empty()) {
        spdlog::warn("{}: is read only as far as {} s, as {}", file, short_number(recorded.clock().last),
                     recorded.damage());
    }
    if (recorded.agents().empty()) {
        throw json::file_error(file, "holds no tick; pass the recorder to a population's observe");
    }
}

exit_status report_recorded_coverage(const inspect_options& options) {
    ai::coverage covered;
    for (const std::string& file : options.files) {
        const ai::recording recorded(file);
        warn_of_damage(recorded, file);
        recorded.add_to(covered);
    }
    std::cout << covered.text();
    if (!options.output.empty()) {
        const auto page = std::filesystem::path(options.output) / "coverage.html";
        json::write_output(page, match::outputs::coverage_page, covered.page());
        print_line("The trees are drawn in " + page.string());
    }
    const std::vector<std::filesystem::path> lacking =
        covered.files_below(options.least_coverage.value_or(0));
    for (const auto& file : lacking) {
        print_line(
            fmt::format("FAIL  {} is covered less than {}%", shown_path(file), *options.least_coverage));
    }
    return lacking.empty() ? exit_status::fine : exit_status::failed;
}

std::string activity_of(const ai::recording& recorded, ai::entity self) {
    if (!recorded.is_live(self)) {
        return "removed";
    }
    const std::string branch = ai::find_active_branch(*recorded.tree_of(self), [&](ai::node_id node) {
                                   return recorded.is_running(self, node);
                               }).label();
    return branch.empty() ? "nothing is running" : branch;
}

void print_agent_line(const ai::recording& recorded, ai::entity self) {
    if (const ai::tree* const tree = recorded.tree_of(self)) {
        print_line(
            fmt::format("{} runs {}: {}", recorded.name_of(self), tree->file(), activity_of(recorded, self)));
    }
}

void print_tree_and_keys(const ai::recording& recorded, ai::entity self) {
    const ai::tree& tree = *recorded.tree_of(self);
    const ai::tick_account& account = recorded.account(self);
    std::vector<std::size_t> depths(tree.nodes().size());
    for (ai::node_id node = 0; node < depths.size();
         node = account.is_fresh(node) ? node + 1 : tree[node].end) {
        depths[node] = node == 0 ? 2 : depths[tree[node].parent] + 2;
        print_line(fmt::format("{:{}}{}: {}", "", depths[node], tree[node].label(),
                               ai::to_string(recorded.explain(self, node))));
    }
    for (ai::key_id key = 0; key < tree.keys().size(); ++key) {
        if (const std::optional<ai::value> held = recorded.get(self, key)) {
            const ai::key_info& info = tree.keys()[key];
            print_line(info.name + " = " + ai::to_string(*held, info.type, [&](ai::entity thing) {
                           return recorded.name_of(thing);
                       }));
        }
    }
}

std::vector<ai::node_id> nodes_called(const ai::tree& tree, std::string_view wanted) {
    using test = bool (*)(const ai::node_info&, std::string_view);
    for (const test matches : std::initializer_list<test>{
             [](const ai::node_info& node, std::string_view name) { return node.name == name; },
             [](const ai::node_info& node, std::string_view name) {
                 return node.type->name == name || node.origin.place == name;
             },
             [](const ai::node_info& node, std::string_view name) {
                 return json::same_name(node.label(), name);
             }}) {
        std::vector<ai::node_id> found;
        for (ai::node_id node = 0; node < tree.nodes().size(); ++node) {
            if (matches(tree[node], wanted)) {
                found.push_back(node);
            }
        }
        if (!found.empty()) {
            return found;
        }
    }
    json::name_list labels;
    for (const ai::node_info& node : tree.nodes()) {
        if (std::find(labels.begin(), labels.end(), node.label()) == labels.end()) {
            labels.push_back(node.label());
        }
    }
    throw std::runtime_error(fmt::format("{} has no node {}; {}", tree.file(), json::quote(wanted),
                                         json::suggest(wanted, labels)));
}

void print_why(const ai::recording& recorded, ai::entity self, std::string_view wanted) {
    const ai::tree& tree = *recorded.tree_of(self);
    const std::vector<ai::node_id> nodes = nodes_called(tree, wanted);
    for (const ai::node_id node : nodes) {
        print_line((nodes.size() > 1 ? tree[node].origin.place + ": " : "") +
                   ai::to_string(recorded.explain(self, node)));
    }
}

void go_to_moment(ai::recording& recorded, const std::string& file, double wanted) {
    const ai::debug_clock clock = recorded.clock();
    recorded.seek(wanted);
    if (wanted < clock.first - 1e-6) {
        throw json::file_error(file,
                               fmt::format("holds the ticks from {:.6g} s to {:.6g} s, so give a later --at",
                                           clock.first, clock.last));
    }
    if (wanted > clock.last + 0.5) {
        spdlog::warn("{}: ends at {} s, which is shown instead", file, short_number(clock.last));
    }
}

void print_moment(const inspect_options& options) {
    const std::string& file = options.files.front();
    ai::recording recorded(file);
    warn_of_damage(recorded, file);
    go_to_moment(recorded, file, options.at.value_or(recorded.clock().last));
    const ai::debug_clock clock = recorded.clock();
    const std::vector<ai::entity> agents = recorded.agents();
    if (options.why.empty()) {
        print_line(fmt::format("At {} s of {} s to {} s", short_number(clock.now), short_number(clock.first),
                               short_number(clock.last)));
    }
    if (options.window.select.empty() && options.why.empty()) {
        for (const ai::entity self : agents) {
            print_agent_line(recorded, self);
        }
        return;
    }
    if (options.window.select.empty() && agents.size() > 1) {
        throw std::runtime_error("--why needs --select, as there are " + counted(agents.size(), "agent"));
    }
    const ai::entity self =
        options.window.select.empty() ? agents.front() : find_agent(recorded, options.window.select);
    recorded.watch(self);
    if (recorded.tree_of(self) == nullptr) {
        throw std::runtime_error(
            fmt::format("{} has not been ticked by {} s", recorded.name_of(self), short_number(clock.now)));
    }
    if (options.why.empty()) {
        print_agent_line(recorded, self);
        print_tree_and_keys(recorded, self);
        return;
    }
    if (!recorded.is_live(self)) {
        spdlog::warn("{} has been removed by then; this is of its last tick", recorded.name_of(self));
    }
    print_why(recorded, self, options.why);
}

#if VIGIL_WINDOW

exit_status open_window_on(const inspect_options& options) {
    const std::string& file = options.files.front();
    ai::recording recorded(file);
    if (options.at) {
        go_to_moment(recorded, file, *options.at);
        recorded.set_paused(true);
    }
    const ai::entity selected =
        options.window.select.empty() ? ai::entity{} : find_agent(recorded, options.window.select);
    const exit_status status = run_inspector_window(recorded, selected, file, options.window);
    platform::end_if_interrupted();
    return status;
}

#else

exit_status open_window_on(const inspect_options& /*options*/) {
    throw std::runtime_error("this build has no window (VIGIL_WINDOW is off); pass --headless");
}

#endif

} // namespace

ai::entity find_agent(const ai::recording& recorded, std::string_view wanted) {
    const std::vector<ai::entity> agents = recorded.agents();
    const auto number = level::number_in<std::uint64_t>(wanted.substr(wanted.starts_with('#') ? 1 : 0));
    if (number && std::binary_search(agents.begin(), agents.end(), ai::entity{*number})) {
        return {*number};
    }
    std::vector<std::string> names;
    for (const ai::entity self : agents) {
        if (names.emplace_back(recorded.name_of(self)) == wanted) {
            return self;
        }
    }
    throw std::runtime_error("no agent is " + json::quote(wanted) + "; " + json::suggest(wanted, names));
}

exit_status run_inspect(const inspect_options& options) {
    if (options.coverage || options.least_coverage) {
        return report_recorded_coverage(options);
    }
    if (options.files.size() > 1) {
        throw std::runtime_error("only --coverage takes several recordings");
    }
    if (!options.headless && options.why.empty()) {
        return open_window_on(options);
    }
    print_moment(options);
    return exit_status::fine;
}

} // namespace vigil::app
