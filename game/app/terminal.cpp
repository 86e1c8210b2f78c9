#include "game/app/terminal.hpp"

#include <vigil/text.hpp>

#include <cstdio>
#include <iostream>

namespace vigil::app {
namespace {

class printable_lines final : public std::streambuf {
public:
    printable_lines() : plain_(std::cout.rdbuf(this)) {}
    printable_lines(const printable_lines&) = delete;
    printable_lines& operator=(const printable_lines&) = delete;
    ~printable_lines() override {
        pass_on("");
        std::cout.rdbuf(plain_);
    }

private:
    std::streamsize xsputn(const char* letters, std::streamsize count) override {
        std::string_view text(letters, static_cast<std::size_t>(count));
        for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
            line_ += text.substr(0, end);
            pass_on("\n");
            text.remove_prefix(end + 1);
        }
        line_ += text;
        return count;
    }

    int_type overflow(int_type letter) override {
        const char byte = traits_type::to_char_type(letter);
        xsputn(&byte, letter == traits_type::eof() ? 0 : 1);
        return 0;
    }

    /// A failure stays with `stdout`, where `flush_output` finds it.
    int sync() override {
        pass_on("");
        std::fflush(stdout);
        return 0;
    }

    void pass_on(std::string_view ending) {
        std::fputs(printable(line_).append(ending).c_str(), stdout);
        line_.clear();
    }

    std::streambuf* plain_;
    std::string line_;
};

} // namespace

void guard_standard_output() {
    static printable_lines guard;
}

void print_line(std::string_view text) {
    std::cout << printable(text) << '\n';
}

} // namespace vigil::app
