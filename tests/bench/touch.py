"""Times the answers to keys and clicks in the fixed display, in a game of 10,000 plies.

An answer lasts from the write to the pseudo-terminal to the last byte of the frame that shows it.
"""

import fcntl
import os
import pty
import select
import statistics
import struct
import sys
import termios
import time

FRAME_END = b"\x1b[?2026l"
ROUNDS = 50
SHUFFLE = ["1-5", "32-28", "5-1", "28-32"]

# A window's rows and columns, then from 1: a place on the squares 12 and 16, and two on moves.
Place = tuple[int, int]
WINDOWS: list[tuple[int, int, Place, Place, Place, Place]] = [
    (24, 80, (7, 41), (9, 36), (10, 57), (11, 57)),
    (60, 200, (19, 116), (26, 101), (10, 140), (11, 140)),
]


def write_game(path: str) -> None:
    """Kings go to and fro, and then men move, so that the game is live with a ply to spare."""
    moves = SHUFFLE * 2499 + ["8-11", "29-25"]
    with open(path, "w", encoding="ascii") as game:
        game.write('game: checkers\nposition: "B:WK32,29:BK1,8,12"\nmoves:\n')
        game.writelines(f"  - {move}\n" for move in moves)


def press(place: Place) -> bytes:
    return f"\x1b[<0;{place[1]};{place[0]}M".encode()


def answer(terminal: int, keys: bytes, expected: bytes) -> float:
    """Returns the milliseconds until a frame has come that holds what is expected."""
    while select.select([terminal], [], [], 0.02)[0]:
        os.read(terminal, 1 << 16)
    output = b""
    start = time.perf_counter()
    os.write(terminal, keys)
    while expected not in output or FRAME_END not in output[output.index(expected) :]:
        if not select.select([terminal], [], [], 10)[0]:
            sys.exit(f"{keys!r} was not answered with {expected!r}, but with {output!r}")
        output += os.read(terminal, 1 << 16)
    return 1000 * (time.perf_counter() - start)


def time_disk(path: str) -> float:
    """Returns the milliseconds that the disk takes to keep a copy of a file, as a move must wait."""
    with open(path, "rb") as original:
        content = original.read()
    begun = time.perf_counter()
    with open(path + ".new", "wb") as copy:
        copy.write(content)
        copy.flush()
        os.fsync(copy.fileno())
    os.replace(path + ".new", path + ".copy")
    folder = os.open(os.path.dirname(path), os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)
    return 1000 * (time.perf_counter() - begun)


def start(program: str, game: str, rows: int, columns: int) -> tuple[int, int]:
    process, terminal = pty.fork()
    if process == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        os.environ["TERM"] = "xterm-256color"
        os.execv(program, [program, "play", game, "--friend", "--color=always"])
    answer(terminal, b"ready", b"ready")
    answer(terminal, b"\x15", b"\x1b[K")
    return process, terminal


def main(program: str, folder: str) -> None:
    game = os.path.join(folder, "game.yaml")
    write_game(game)
    for rows, columns, piece, square, move, other_move in WINDOWS:
        current = b"\x1b[0;7m"  # the move on the board, in the list
        actions = [
            ("a letter", b"x", b"x"),
            (None, b"\x15", b"\x1b[K"),
            ("Left", b"\x1b[D", current),
            ("Right", b"\x1b[C", current),
            ("a click on a move", press(move), current),
            (None, press(other_move), current),
            ("Home", b"\x1b[H", b"start."),
            ("End", b"\x1b[F", current),
            ("a click on a piece", press(piece), b"48;5;68m"),
            ("a click that moves it", press(square), b"12-16"),
            (None, b"undo\r", b"redo"),
        ]
        process, terminal = start(program, game, rows, columns)
        times: dict[str, list[float]] = {name: [] for name, _, _ in actions if name}
        times["the disk alone"] = []
        for _ in range(ROUNDS):
            times["the disk alone"].append(time_disk(game))
            for name, keys, expected in actions:
                milliseconds = answer(terminal, keys, expected)
                if name:
                    times[name].append(milliseconds)
        os.close(terminal)
        os.waitpid(process, 0)
        print(f"  {columns}x{rows}")
        for name, samples in times.items():
            print(f"    {name:22} {statistics.median(samples):5.1f} {max(samples):6.1f}")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
