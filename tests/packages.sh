#!/usr/bin/env bash
# Which versions of a package ./run accepts.
set -euo pipefail
# shellcheck source=cmake/packages.sh
source cmake/packages.sh

installed_version() {
    echo "$pretended"
}

for pretended in 2.4.9 2.4.9-1 2.4.9~ds-1 2.4.9+dfsg-1 2.4.11-1 1:2.4.9-3; do
    check_versions doctest-dev
done
for pretended in 2.4.8 2.4.8+ds1-2 2.3.10-1 4:2.4.1-1; do
    [[ $(check_versions doctest-dev || true) == *"${pretended#*:} is too old"* ]]
done
