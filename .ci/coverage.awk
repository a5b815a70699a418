# Sums the report of `gcov -n` over the C files of src, and fails below `least` percent.
/^File / {
    file = substr($2, 2, length($2) - 2)
    if (!sub(/^(\.\.\/)?src\//, "", file) || file !~ /\.c$/)
        file = ""
}

/^Lines executed:/ && file != "" {
    percent = substr($2, length("executed:") + 1) + 0
    lines += $4
    covered += $4 * percent / 100
    if (percent < least)
        printf "%5.1f%% of %4d lines  src/%s\n", percent, $4, file
    file = ""
}

END {
    percent = lines ? 100 * covered / lines : 0
    printf "%5.1f%% of %d lines are covered; %d%% are required\n", percent, lines, least
    exit percent < least
}
