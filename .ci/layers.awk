# Checks that the folders of src depend one way. Give it every source and header.
#
# A public header belongs to the folder that has the C file of the same name, and one with no such
# file to the highest folder of the headers that it includes. Two games may not use each other.
function folder_of(path, parts) {
    split(path, parts, "/")
    return parts[2]
}

function stem_of(path) {
    sub(/^.*\//, "", path)
    sub(/\.[ch]$/, "", path)
    return path
}

function complain(place, text) {
    print place ": error: " text
    failed = 1
}

function header_rank(stem, count, used, i, rank, highest) {
    if (stem in own_rank)
        return own_rank[stem]
    highest = 1
    count = split(uses[stem], used)
    for (i = 1; i <= count; i++)
        if ((rank = header_rank(used[i])) > highest)
            highest = rank
    return highest
}

BEGIN {
    count = split("base core engine games record view study arena session repl cli train", folders)
    for (i = 1; i <= count; i++)
        rank_of[folders[i]] = i
}

FNR == 1 && FILENAME ~ /^src\// {
    rank = rank_of[folder_of(FILENAME)]
    stem = stem_of(FILENAME)
    if (!rank)
        complain(FILENAME, "this folder has no place in .ci/layers.awk")
    else if (FILENAME ~ /\.c$/ && rank < rank_of["cli"] && (!(stem in own_rank) || rank < own_rank[stem]))
        own_rank[stem] = rank
}

/^#include "/ {
    split($0, quoted, "\"")
    if (quoted[2] ~ /^backrank\//) {
        places[++includes] = FILENAME ":" FNR
        includer[includes] = FILENAME
        included[includes] = stem_of(quoted[2])
        if (FILENAME ~ /^include\//)
            uses[stem_of(FILENAME)] = uses[stem_of(FILENAME)] " " included[includes]
    } else if (FILENAME != "src/games/games.c" && quoted[2] ~ /[^.]\//) {
        target = quoted[2]
        if (target ~ /^\.\./ || FILENAME !~ /^src\/games\/[^\/]*\//)
            complain(FILENAME ":" FNR, target " is private to another folder")
    }
}

END {
    for (i = 1; i <= includes; i++) {
        file = includer[i]
        rank = file ~ /^src\// ? rank_of[folder_of(file)] : header_rank(stem_of(file))
        if (header_rank(included[i]) > rank)
            complain(places[i], folders[rank] " may not use " included[i] ".h, which belongs to " \
                     folders[header_rank(included[i])])
    }
    exit failed
}
