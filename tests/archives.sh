#!/usr/bin/env bash
# Checks the program against real archives, which other people compiled and the project does not
# carry: tests/archives.sh PROGRAM FOLDER. Needs Python 3 with PyYAML.
set -euo pipefail
[[ $# -eq 2 ]] || { echo "usage: $0 PROGRAM FOLDER" >&2 && exit 2; }
for python in python3 /usr/bin/python3; do
    if "$python" -c 'import yaml' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/archives.py" "$@"
    fi
done
echo "$0: install the package python3-yaml" >&2
exit 2
