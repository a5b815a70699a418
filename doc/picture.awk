# Turns what `tmux capture-pane -e` prints into SVG. Takes `columns`, `rows` and `theme`, and reads
# bytes, so run it in the C locale.

function colour(number, level) {
    if (number < 16)
        return basic[number + 1]
    if (number >= 232)
        return sprintf("#%02x%02x%02x", level = 10 * number - 2312, level, level)
    number -= 16
    return "#" cube[int(number / 36) + 1] cube[int(number / 6) % 6 + 1] cube[number % 6 + 1]
}

function follow_escape(parameters, list, count, i, code) {
    count = split(parameters == "" ? "0" : parameters, list, ";")
    for (i = 1; i <= count; i++) {
        code = list[i] + 0
        if (code == 0 || code == 22) bold = faint = 0
        if (code == 0 || code == 27) reverse = 0
        if (code == 0 || code == 39) ink = usual_ink
        if (code == 0 || code == 49) paper = usual_paper
        if (code == 1) bold = 1
        if (code == 2) faint = 1
        if (code == 7) reverse = 1
        if (code >= 30 && code < 38) ink = colour(code - 30)
        if (code >= 40 && code < 48) paper = colour(code - 40)
        if (code >= 90 && code < 98) ink = colour(code - 82)
        if (code >= 100 && code < 108) paper = colour(code - 92)
        if (code == 38) ink = colour(list[i += 2] + 0)
        if (code == 48) paper = colour(list[i += 2] + 0)
    }
}

# Adds to the one path that each colour has in a layer.
function fill(layer, shade, x, y, across, down) {
    paths[layer, shade] = paths[layer, shade] sprintf("M%g %gh%gv%gh-%gz", x, y, across, down, across)
}

function end_patch() {
    if (patch != "" && patch != usual_paper)
        fill(1, patch, patch_x, y, x - patch_x, HEIGHT)
    patch = ""
}

function end_word() {
    gsub(/&/, "\\&amp;", word)
    gsub(/</, "\\&lt;", word)
    if (word != "")
        words = words sprintf("<text x=\"%d\" y=\"%d\" textLength=\"%d\"%s>%s</text>\n", word_x,
                              y + BASELINE, x - word_x, word_style, word)
    word = ""
}

# Terminals draw block elements to fit the cell, which a font's glyphs do not.
function put(glyph, front, back, i) {
    front = reverse ? paper : ink
    back = reverse ? ink : paper
    if (back != patch) {
        end_patch()
        patch = back
        patch_x = x
    }
    if (glyph == " " || glyph in eighths || glyph in quarters) {
        end_word()
        if (glyph in eighths)
            fill(2, front, x, y + HEIGHT * (1 - eighths[glyph] / 8), WIDTH, HEIGHT * eighths[glyph] / 8)
        for (i = 0; glyph in quarters && i < 4; i++)
            if (substr(quarters[glyph], i + 1, 1) == "#")
                fill(2, front, x + i % 2 * WIDTH / 2, y + int(i / 2) * HEIGHT / 2, WIDTH / 2, HEIGHT / 2)
    } else {
        if (word == "")
            word_x = x
        word = word glyph
        word_style = " fill=\"" front "\"" (bold ? " font-weight=\"bold\"" : "") \
            (faint ? " opacity=\".55\"" : "")
    }
    x += WIDTH
}

BEGIN {
    WIDTH = 9; HEIGHT = 19; BASELINE = 14; MARGIN = 12
    split("00 5f 87 af d7 ff", cube)
    dim = theme == "light" ? "#000000 #c01c28 #1a7f37 #946200 #1c5fd0 #9141ac #0a7d8c #bbbbbb" \
        : theme == "console" ? "#000000 #aa0000 #00aa00 #aa5500 #0000aa #aa00aa #00aaaa #aaaaaa" \
                             : "#000000 #f2645a #57c76a #e0b040 #62a0ea #c882d8 #4cc6d6 #dddddd"
    split(dim " #555555 #ff5555 #55ff55 #ffff55 #5555ff #ff55ff #55ffff #ffffff", basic)
    ink = usual_ink = theme == "light" ? "#202020" : "#dcdcdc"
    paper = usual_paper = theme == "light" ? "#fdfdfb" : "#1d1f24"
    for (i = split("▁ ▂ ▃ ▄ ▅ ▆ ▇ █", list); i > 0; i--)
        eighths[list[i]] = i
    for (i = split("▀ ##.. ▙ #.## ▟ .### ▗ ...# ▖ ..#. ▝ .#.. ▘ #... ▐ .#.# ▌ #.#.", list); i > 0; i -= 2)
        quarters[list[i - 1]] = list[i]
}

{
    x = MARGIN
    y = MARGIN + (NR - 1) * HEIGHT
    for (rest = $0; rest != ""; rest = substr(rest, taken + 1)) {
        if (match(rest, /^\033\[[0-9;]*m/)) {
            taken = RLENGTH
            end_word()
            follow_escape(substr(rest, 3, taken - 3))
        } else {
            taken = match(rest, /^.[\200-\277]+/) ? RLENGTH : 1
            put(substr(rest, 1, taken))
        }
    }
    end_word()
    end_patch()
}

END {
    across = columns * WIDTH + 2 * MARGIN
    down = rows * HEIGHT + 2 * MARGIN
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\"", across, down, across, down
    print " font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"15\">"
    printf "<rect width=\"%d\" height=\"%d\" rx=\"8\" fill=\"%s\"/>\n", across, down, usual_paper
    for (layer = 1; layer <= 2; layer++)
        for (key in paths)
            if (split(key, list, SUBSEP) && list[1] == layer)
                printf "<path shape-rendering=\"crispEdges\" fill=\"%s\" d=\"%s\"/>\n", list[2], paths[key]
    print words "</svg>"
}
