#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace vigil::platform {

/// Mixes mono samples onto the default sound device. With no device it stays silent, and prints nothing.
class speakers {
public:
    struct voice {
        /// They must outlive the speakers.
        std::span<const std::int16_t> samples;
        float pitch = 1;
        /// Left and right.
        std::array<float, 2> gains{1, 1};
        double played = 0;
    };

    explicit speakers(int sample_rate);
    speakers(const speakers&) = delete;
    speakers& operator=(const speakers&) = delete;
    ~speakers();

    /// Does nothing while every voice is busy.
    void play(const voice& started);
    void stop();

private:
    void mix(std::span<float> frames);

    std::array<voice, 16> voices_;
    std::uint32_t device_ = 0;
};

} // namespace vigil::platform
