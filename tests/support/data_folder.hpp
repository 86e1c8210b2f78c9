#pragma once

#include "tests/support/scratch_folder.hpp"

namespace vigil::tests {

/// A scratch folder that is the XDG data folder for as long as it lives, so that no test touches the user's.
class data_folder : public scratch_folder {
public:
    data_folder() { setenv("XDG_DATA_HOME", path().c_str(), 1); }
    ~data_folder() { unsetenv("XDG_DATA_HOME"); }
};

} // namespace vigil::tests
