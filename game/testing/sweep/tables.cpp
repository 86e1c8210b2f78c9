#include "game/testing/sweep/tables.hpp"

#include "game/match/event_log.hpp"
#include "game/testing/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace vigil::testing {
namespace {

std::string interval_text(std::size_t measured, const estimate& found) {
    return std::isfinite(found.high)
               ? fmt::format("{} to {}", figure_text(measured, found.low), figure_text(measured, found.high))
               : "one seed";
}

/// The headings of the variations and the measures, and then each row's values.
text_table table_of_settings(std::span<const sweep_row> rows) {
    text_table table(1);
    for (const json::member& each : rows.front().values) {
        table[0].push_back(each.key);
    }
    for (const measure& each : measures) {
        table[0].emplace_back(each.title);
    }
    for (const sweep_row& row : rows) {
        auto& cells = table.emplace_back();
        for (const json::member& each : row.values) {
            cells.push_back(value_text(each.value));
        }
    }
    return table;
}

std::string aligned(const text_table& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& cells : table) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            widths[column] = std::max(widths[column], text_columns(printable(cells[column])));
        }
    }
    std::string text;
    for (const auto& cells : table) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::string cell = printable(cells[column]);
            text += cell + (column + 1 == cells.size()
                                ? "\n"
                                : std::string(widths[column] + 3 - text_columns(cell), ' '));
        }
    }
    return text;
}

/// All but the `values`. The first row's changes are null.
json::object figures_of(const sweep_row& row) {
    json::object figures{{"seeds", row.seeds}};
    for (const world::outcome result : {world::outcome::won, world::outcome::lost, world::outcome::playing}) {
        figures.push_back(
            {std::string(match::name_of(result)), row.outcomes[static_cast<std::size_t>(result)]});
    }
    const auto add = [&](const std::string& name, const estimate* found) {
        for (const auto& [suffix, part] : {std::pair("", &estimate::mean), std::pair("_low", &estimate::low),
                                           std::pair("_high", &estimate::high)}) {
            const bool is_known = found != nullptr && std::isfinite(found->*part);
            figures.push_back({name + suffix, is_known
                                                  ? json::value(std::round(found->*part * 1e6) / 1e6 + 0.0)
                                                  : json::value()});
        }
    };
    for (std::size_t measured = 0; measured < measures.size(); ++measured) {
        add(std::string(measures[measured].name), &row.estimates[measured]);
    }
    for (std::size_t measured = 0; measured < measures.size(); ++measured) {
        const difference* const found = row.differences.empty() ? nullptr : &row.differences[measured];
        const std::string name(measures[measured].name);
        add(name + "_change", found != nullptr ? &found->change : nullptr);
        figures.push_back(
            {name + "_within_noise", found != nullptr ? json::value(found->is_within_noise) : json::value()});
    }
    return figures;
}

std::string csv_field(const json::value& given) {
    std::string text = given.is_null() ? "" : printable(value_text(given));
    if (text.find_first_of(",\"") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

} // namespace

std::string figure_text(std::size_t measured, double value) {
    return measured == 0 ? fmt::format("{:.0f}%", std::round(value * 100) + 0.0)
                         : fmt::format("{:.1f}", std::round(value * 10) / 10 + 0.0);
}

std::string setting_name(const sweep_row& row) {
    std::vector<std::string> parts;
    parts.reserve(row.values.size());
    for (const json::member& each : row.values) {
        parts.push_back(each.key + " = " + value_text(each.value));
    }
    return parts.empty() ? "the level as it is" : listed(parts, ", ");
}

text_table estimates_table(std::span<const sweep_row> rows) {
    text_table table = table_of_settings(rows);
    table[0].insert(table[0].end(), {"won", "lost", "timeout"});
    for (std::size_t index = 0; index < rows.size(); ++index) {
        auto& cells = table[index + 1];
        for (std::size_t measured = 0; measured < measures.size(); ++measured) {
            const estimate& found = rows[index].estimates[measured];
            cells.push_back(
                fmt::format("{} ({})", figure_text(measured, found.mean), interval_text(measured, found)));
        }
        const auto [timeouts, wins, losses] = rows[index].outcomes;
        cells.insert(cells.end(), {std::to_string(wins), std::to_string(losses), std::to_string(timeouts)});
    }
    return table;
}

text_table differences_table(std::span<const sweep_row> rows) {
    text_table table = table_of_settings(rows);
    for (std::size_t index = 1; index < rows.size(); ++index) {
        for (std::size_t measured = 0; measured < measures.size(); ++measured) {
            const auto& [change, is_within_noise] = rows[index].differences[measured];
            const std::string amount = figure_text(measured, change.mean);
            table[index + 1].push_back(
                fmt::format("{}{} ({})", amount.starts_with('-') ? "" : "+", amount,
                            is_within_noise ? "within the noise" : interval_text(measured, change)));
        }
    }
    table.erase(table.begin() + 1);
    return table;
}

std::string sweep_text(std::span<const sweep_row> rows) {
    std::string text = fmt::format("Means over {}, with 95% confidence intervals:\n\n{}",
                                   counted(rows.front().seeds, "seed"), aligned(estimates_table(rows)));
    if (rows.size() > 1) {
        text += fmt::format("\nDifferences from {}, on the same seeds:\n\n{}",
                            printable(setting_name(rows.front())), aligned(differences_table(rows)));
    }
    return text;
}

std::string sweep_csv(std::span<const sweep_row> rows) {
    std::string text;
    const auto add_line = [&](const sweep_row& row, auto field_of) {
        std::vector<std::string> fields;
        for (const json::object& part : {row.values, figures_of(row)}) {
            for (const json::member& each : part) {
                fields.push_back(csv_field(each.*field_of));
            }
        }
        text += fmt::format("{}\n", fmt::join(fields, ","));
    };
    add_line(rows.front(), &json::member::key);
    for (const sweep_row& row : rows) {
        add_line(row, &json::member::value);
    }
    return text;
}

json::value sweep_json(std::span<const sweep_row> rows) {
    json::array written;
    for (const sweep_row& row : rows) {
        json::object fields = figures_of(row);
        fields.insert(fields.begin(), {"values", row.values});
        written.emplace_back(std::move(fields));
    }
    return json::object{{"rows", std::move(written)}};
}

} // namespace vigil::testing
