#include "game/testing/sweep/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

namespace vigil::testing {
namespace {

constexpr double normal_quantile = 1.959964;

/// The 97.5th percentile of Student's t. The series is within 0.1% from five degrees of freedom on.
double t_quantile(std::size_t freedom) {
    constexpr std::array few{12.7062, 4.3027, 3.1824, 2.7764, 2.5706};
    const double inverse = 1 / static_cast<double>(freedom);
    return freedom <= few.size()
               ? few[freedom - 1]
               : normal_quantile + inverse * (2.37227 + inverse * (2.82250 + inverse * 2.55585));
}

/// The chance that a fair coin comes out this unevenly, or more so.
double sign_test(std::size_t heads, std::size_t tails) {
    const auto throws = static_cast<double>(heads + tails);
    double log_term = -throws * std::log(2.0);
    double tail = 0;
    for (std::size_t count = 0; count <= std::min(heads, tails); ++count) {
        tail += std::exp(log_term);
        log_term += std::log((throws - static_cast<double>(count)) / static_cast<double>(count + 1));
    }
    return 2 * tail;
}

} // namespace

estimate mean_of(std::span<const double> samples) {
    const auto count = static_cast<double>(samples.size());
    const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
    if (samples.size() < 2) {
        return {mean};
    }
    double squares = 0;
    for (const double each : samples) {
        squares += (each - mean) * (each - mean);
    }
    const double margin = t_quantile(samples.size() - 1) * std::sqrt(squares / (count - 1) / count);
    return {mean, mean - margin, mean + margin};
}

estimate share_of(std::size_t successes, std::size_t trials) {
    const auto count = static_cast<double>(trials);
    const double share = static_cast<double>(successes) / count;
    const double weight = normal_quantile * normal_quantile / count;
    const double centre = (share + weight / 2) / (1 + weight);
    const double margin = std::sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
    return {share, std::clamp(centre - margin, 0.0, share), std::clamp(centre + margin, share, 1.0)};
}

difference compare_means(std::span<const double> before, std::span<const double> after) {
    std::vector<double> changes(after.size());
    std::ranges::transform(after, before, changes.begin(), std::minus());
    const estimate change = mean_of(changes);
    return {change, change.low <= 0 && change.high >= 0};
}

difference compare_shares(std::span<const double> before, std::span<const double> after) {
    std::size_t gains = 0;
    std::size_t losses = 0;
    for (std::size_t index = 0; index < after.size(); ++index) {
        gains += after[index] > before[index] ? 1U : 0U;
        losses += after[index] < before[index] ? 1U : 0U;
    }
    return {compare_means(before, after).change, sign_test(gains, losses) > 0.05};
}

} // namespace vigil::testing
