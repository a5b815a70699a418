// Gives each game a board that follows a click or a key. It knows no rules: every move on the page
// carries the position after it. The page is complete without this script.
"use strict";

const CELL = 48;
const SVG = "http://www.w3.org/2000/svg";

/**
 * The start of a game or one of its moves. The first of `next` goes on in the same line.
 * @typedef {{element: HTMLElement, ply: number, parent: Step | null, next: Step[]}} Step
 * @typedef {(step: Step) => Step | null | undefined} Way
 */

/** @type {(step: Step) => Step} */
function lastOf(step) {
    while (step.next.length > 0) step = step.next[0];
    return step;
}

/** @type {(step: Step) => Step} */
function firstOf(step) {
    while (step.parent) step = step.parent;
    return step;
}

/** @type {(step: Step, distance: number) => Step | undefined} */
function beside(step, distance) {
    return step.parent?.next[step.parent.next.indexOf(step) + distance];
}

/** @type {Record<string, Way>} */
const KEYS = {
    Home: firstOf,
    ArrowLeft: (step) => step.parent ?? step,
    ArrowRight: (step) => step.next[0] ?? step,
    End: lastOf,
    ArrowUp: (step) => beside(step, -1),
    ArrowDown: (step) => beside(step, 1),
};

/** Each has a label, a key or none, and a picture. */
const BUTTONS = [
    ["Start", "Home", "M5 4v12M15 4l-6 6 6 6"],
    ["Back", "ArrowLeft", "M13 4l-6 6 6 6"],
    ["Forward", "ArrowRight", "M7 4l6 6-6 6"],
    ["End", "End", "M15 4v12M5 4l6 6-6 6"],
    ["Turn the board", "", "M6 16V4M3 7l3-3 3 3M14 4v12M11 13l3 3 3-3"],
];

/** @type {(within: Element, selector: string) => HTMLElement} */
function part(within, selector) {
    return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** @type {(name: string, attributes: Record<string, string | number>) => SVGElement} */
function shape(name, attributes) {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
    return element;
}

class Game {
    /** @param {HTMLElement} article */
    constructor(article) {
        this.article = article;
        this.files = Number(article.dataset.files);
        this.ranks = Number(article.dataset.ranks);
        /** @type {Step[]} */
        this.steps = [{element: part(article, ".moves"), ply: 0, parent: null, next: []}];
        for (const move of article.querySelectorAll(".move")) {
            const element = /** @type {HTMLElement} */ (move);
            const parent = this.steps[Number(element.dataset.after)];
            /** @type {Step} */
            const step = {element, ply: parent.ply + 1, parent, next: []};
            parent.next.push(step);
            this.steps.push(step);
        }
        this.step = this.steps[0];

        // The first diagram stays as it is, for printing.
        const diagram = part(article, ".desk");
        this.desk = /** @type {HTMLElement} */ (diagram.cloneNode(true));
        this.desk.classList.add("live");
        diagram.after(this.desk);
        part(this.desk, ".board").setAttribute("aria-label", "The board");
        part(this.desk, "figcaption").setAttribute("aria-live", "polite");
        this.board = part(this.desk, ".squares").getAttribute("xlink:href")?.slice("#squares".length) ?? "";
        this.addButtons();
        article.addEventListener("click", (event) => this.click(event));
        article.classList.add("scripted");
        this.draw();
    }

    addButtons() {
        const row = this.desk.appendChild(document.createElement("div"));
        row.className = "controls";
        for (const [label, key, picture] of BUTTONS) {
            const button = row.appendChild(document.createElement("button"));
            button.title = label;
            button.setAttribute("aria-label", label);
            button.dataset.key = key;
            button.appendChild(shape("svg", {viewBox: "0 0 20 20"})).append(shape("path", {d: picture}));
            button.addEventListener("click", () => (key ? this.go(KEYS[key](this.step)) : this.turn()));
        }
    }

    turn() {
        this.board = this.board.replace(/white$|black$/, (side) => (side === "white" ? "black" : "white"));
        this.draw();
    }

    /** @type {(square: number) => {x: number, y: number}} */
    corner(square) {
        const file = square % 8;
        const rank = Math.floor(square / 8);
        return this.board.endsWith("white")
            ? {x: file * CELL, y: (this.ranks - 1 - rank) * CELL}
            : {x: (this.files - 1 - file) * CELL, y: rank * CELL};
    }

    /** The start and the moves that were played. */
    mainLine() {
        const line = [this.steps[0]];
        for (let step = line[0]; step.next.length > 0; ) line.push((step = step.next[0]));
        return line;
    }

    draw() {
        const {element, parent, ply} = this.step;
        const {squares = "", trail = "", turn = ""} = element.dataset;
        for (const layer of ["squares", "labels"])
            part(this.desk, `.${layer}`).setAttribute("href", `#${layer}${this.board}`);
        part(this.desk, ".pieces").replaceChildren(
            ...[...squares].flatMap((letter, square) =>
                letter === "." ? [] : [shape("use", {href: `#piece-${letter}`, ...this.corner(square)})]));
        const corners = (trail.match(/\d+/g) ?? []).map((square) => this.corner(Number(square)));
        part(this.desk, ".trail").setAttribute("d",
            corners.map(({x, y}) => `M${x} ${y}h${CELL}v${CELL}h-${CELL}z`).join(""));
        const played = this.mainLine()[ply] === this.step;
        part(this.desk, "figcaption").textContent =
            parent ? `${element.textContent}${played ? "" : " (variation)"}` : `${turn} to play`;
        const cursor = this.article.querySelector(".cursor");
        const graph = /** @type {SVGSVGElement | null} */ (this.article.querySelector(".graph svg"));
        const plotted = played && ply <= (graph?.viewBox.baseVal.width ?? 0);
        cursor?.setAttribute("d", plotted ? `M${ply} 0v100` : "");
        for (const button of this.desk.querySelectorAll("button")) {
            const way = KEYS[button.dataset.key ?? ""];
            button.setAttribute("aria-disabled", `${way?.(this.step) === this.step}`);
        }
    }

    /** @type {(step: Step | null | undefined, scrolls?: boolean) => void} */
    go(step, scrolls = true) {
        if (!step) return;
        this.step.element.classList.remove("current");
        this.step = step;
        step.element.classList.add("current");
        this.draw();
        if (scrolls) (step.parent ? step : step.next[0])?.element.scrollIntoView({block: "nearest"});
    }

    /** @param {MouseEvent} event */
    click(event) {
        const target = /** @type {Element} */ (event.target);
        const move = target.closest(".move");
        const graph = /** @type {SVGSVGElement | null} */ (target.closest(".graph svg"));
        chosen = this;
        if (move) this.go(this.steps.find((step) => step.element === move), false);
        if (!graph) return;
        const {left, width} = graph.getBoundingClientRect();
        const ply = Math.round(((event.clientX - left) / width) * graph.viewBox.baseVal.width);
        this.go(this.mainLine()[ply], false);
    }

    isInSight() {
        const {top, bottom} = this.desk.getBoundingClientRect();
        return (top + bottom) / 2 > 0 && top < innerHeight;
    }
}

const games = [...document.querySelectorAll("article")].map((article) => new Game(article));

/** The keys belong to the game that was last used, for as long as its board can be seen. */
let chosen = games[0];

document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!chosen.isInSight()) chosen = games.find((game) => game.isInSight()) ?? chosen;
    const step = KEYS[event.key](chosen.step);
    if (step) event.preventDefault();
    chosen.go(step);
});
