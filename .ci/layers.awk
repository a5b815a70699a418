# Checks that the folders of src depend one way. Give it every source and header.
#
# A public header belongs to the last folder that defines one of its functions. One that declares
# none belongs where the headers that it includes do. Any other header is private to its folder.

function complain(place, text) {
    print place ": error: " text
    failed = 1
}

function file_rank(path, parts, names, count, i, rank, last) {
    if (split(path, parts, "/") && parts[1] == "src")
        return rank_of[parts[2]]
    count = split(declared[path], names)
    for (i = 1; i <= count; i++)
        if (defined[names[i]] > last)
            last = defined[names[i]]
    count = last ? 0 : split(used[path], names)
    for (i = 1; i <= count; i++)
        if ((rank = file_rank(names[i])) > last)
            last = rank
    return last ? last : 1
}

BEGIN {
    count = split("base core engine games record view study arena session repl cli train", folders)
    for (i = 1; i <= count; i++)
        rank_of[folders[i]] = i
}

FNR == 1 && !file_rank(FILENAME) {
    complain(FILENAME, "this folder has no place in .ci/layers.awk")
}

/^[a-z]/ && !/^(static|typedef) / && match($0, /[a-z0-9_]+\(/) {
    name = substr($0, RSTART, RLENGTH - 1)
    if (FILENAME ~ /^include\//)
        declared[FILENAME] = declared[FILENAME] " " name
    else if (FILENAME ~ /\.c$/)
        defined[name] = file_rank(FILENAME)
}

/^#include "backrank\// {
    split($0, quoted, "\"")
    includer[++includes] = FILENAME
    line[includes] = FNR
    included[includes] = "include/" quoted[2]
    used[FILENAME] = used[FILENAME] " " included[includes]
    next
}

# Each step up, "../", must stay within the folder. A game may not name another's folder.
/^#include "/ {
    split($0, quoted, "\"")
    header = quoted[2]
    ups = gsub(/\.\.\//, "", header)
    if (ups > split(FILENAME, parts, "/") - 3 || (ups && header ~ /\// && parts[2] == "games"))
        complain(FILENAME ":" FNR, quoted[2] " is private to another folder")
}

END {
    for (i = 1; i <= includes; i++) {
        user = file_rank(includer[i])
        owner = file_rank(included[i])
        if (owner > user)
            complain(includer[i] ":" line[i],
                     folders[user] " may not use " included[i] ", which belongs to " folders[owner])
    }
    exit failed
}
