# Makes the manual page from manual.roff and the help of `program`.

function escape(text, parts, count, i) {
    count = split(text, parts, "\\")
    text = parts[1]
    for (i = 2; i <= count; i++)
        text = text "\\e" parts[i]
    gsub(/-/, "\\-", text)
    return "\\&" text
}

# Reads what a command prints into lines[1...], and returns how many there are.
function read_help(arguments, lines, command, count, line) {
    command = program " " arguments
    while ((command | getline line) > 0)
        lines[++count] = line
    if (close(command) != 0 || !count)
        exit 1
    return count
}

# An option's help follows two spaces, or stands on a line of its own.
function print_option(line, gap) {
    if (line ~ /^   /) {
        sub(/^ +/, "", line)
        print escape(line)
        return
    }
    line = substr(line, 3)
    gap = index(line, "  ")
    print ".TP\n\\fB" escape(gap ? substr(line, 1, gap - 1) : line) "\\fR"
    if (gap)
        print_option(" " substr(line, gap))
}

function print_command(name, lines, count, i, indented) {
    count = read_help(name " --help", lines)
    sub(/^Usage: /, "", lines[1])
    print ".SS " escape(lines[1])
    for (i = 2; i <= count && lines[i] != "Options:"; i++) {
        indented = lines[i] ~ /^ /
        if (lines[i] != "")
            print indented ? ".nf\n" escape(lines[i]) "\n.fi" : escape(lines[i])
        else if (lines[i + 1] != "Options:")
            print ".PP"
    }
    for (i++; i <= count && lines[i] != common[1]; i++)
        print_option(lines[i])
}

BEGIN {
    count = read_help("--help", overview)
    for (i = 1; i <= count; i++) {
        if (overview[i] !~ /^ /)
            heading = overview[i]
        else if (heading ~ /^Options/)
            common[++common_count] = overview[i]
        else if (split(overview[i], words, " "))
            commands[++command_count] = words[1]
    }
}

/^\.\\"/ {
    next
}

$0 == "@options@" {
    for (i = 1; i <= common_count; i++)
        print_option(common[i])
    next
}

$0 == "@commands@" {
    for (i = 1; i <= command_count; i++)
        print_command(commands[i])
    next
}

{
    sub(/@version@/, version)
    sub(/@docdir@/, docdir)
    print
}
