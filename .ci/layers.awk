# Checks that the folders of src depend one way. Give it every source and header.

function complain(place, text) {
    print place ": error: " text
    failed = 1
}

BEGIN {
    count = split("base core engine solver games record opening practice view coach arena session " \
                  "repl cli train", folders)
    for (i = 1; i <= count; i++)
        rank[folders[i]] = i
}

FNR == 1 {
    split(FILENAME, own, "/")
    if (!(own[2] in rank))
        complain(FILENAME, "this folder has no place in .ci/layers.awk")
}

/^#include "/ {
    split($0, quoted, "\"")
    depth = split(quoted[2], used, "/")
    if (!(used[1] in rank) || rank[used[1]] > rank[own[2]])
        complain(FILENAME ":" FNR, own[2] " may not use " quoted[2])
    else if (used[1] == "games" && depth > 2 && used[2] != own[3])
        complain(FILENAME ":" FNR, quoted[2] " is private to its game")
}

END {
    exit failed
}
