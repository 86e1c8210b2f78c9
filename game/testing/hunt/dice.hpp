#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace vigil::testing {

/// One number that stands for several, by SplitMix64's mixing.
template <class... Parts>
constexpr std::uint64_t mixed(Parts... parts) {
    std::uint64_t sum = 0;
    for (const std::uint64_t part : {static_cast<std::uint64_t>(parts)...}) {
        sum = (sum ^ part) + 0x9e37'79b9'7f4a'7c15;
        sum = (sum ^ sum >> 30U) * 0xbf58'476d'1ce4'e5b9;
        sum = (sum ^ sum >> 27U) * 0x94d0'49bb'1331'11eb;
        sum ^= sum >> 31U;
    }
    return sum;
}

/// Random numbers that are the same on every system.
class dice {
public:
    explicit dice(std::uint64_t seed) : seed_(seed) {}

    /// From 0 up to 1.
    double share() { return static_cast<double>(mixed(seed_, ++rolls_) >> 11U) * 0x1p-53; }
    bool chance(double likelihood) { return share() < likelihood; }
    float between(float least, float most) { return least + (most - least) * static_cast<float>(share()); }
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(share() * static_cast<double>(count));
    }

    /// The index of one of `items`, each as likely as its weight; their number if no weight is above 0.
    template <class Items, class Weigh>
    std::size_t weighted(const Items& items, Weigh weight_of) {
        double total = 0;
        for (const auto& each : items) {
            total += weight_of(each);
        }
        double left = share() * total;
        std::size_t chosen = items.size();
        for (std::size_t index = 0; index < items.size() && left >= 0; ++index) {
            const double weight = weight_of(items[index]);
            chosen = weight > 0 ? index : chosen;
            left -= weight;
        }
        return chosen;
    }

private:
    std::uint64_t seed_;
    std::uint64_t rolls_ = 0;
};

} // namespace vigil::testing
