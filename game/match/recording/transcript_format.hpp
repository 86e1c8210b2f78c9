#pragma once

#include "game/match/history/transcript.hpp"

#include <vigil/json/reader.hpp>

#include <map>

// The part of a recording that tells what happened. docs/recordings.md gives the format.
namespace vigil::match {

/// The samples from which the next ones are written as differences.
struct last_samples {
    std::vector<sample> actors;
    std::vector<sample> things;
};

class transcript_writer {
public:
    /// For a match that has begun or been rewound.
    void start(const match& played);
    /// After each step.
    void add_step(const match& played);
    /// After anything that may have changed the trees.
    void forget_branches() { running_.clear(); }
    /// Moves what it has to the line of those steps.
    void flush(json::value& line);

private:
    void add_samples(const match& played);
    void add_branches(const match& played);
    void begin_record(int kind, tick when);
    void add_term(const json::value& term);

    /// Those of the whole file, as compact JSON, with their numbers.
    std::map<std::string, std::size_t> terms_;
    json::array new_terms_;
    std::string packed_;
    tick last_record_ = 0;
    tick reached_ = 0;
    std::size_t actor_count_ = 0;
    /// When each spawned NPC was first written.
    std::vector<tick> arrivals_;
    last_samples last_;
    /// By actor.
    std::vector<std::optional<std::vector<std::uint32_t>>> running_;
};

class transcript_reader {
public:
    /// Wherever the writer was started.
    void start() { last_ = {}; }
    /// For a line of steps, which lead from `into.end` to `end`.
    void read(const json::reader& line, const level::definition& level, tick end, transcript& into);

private:
    json::array terms_;
    std::map<std::size_t, std::shared_ptr<const branch>> branches_;
    last_samples last_;
};

} // namespace vigil::match
