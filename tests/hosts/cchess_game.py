"""Have PyPI's cchess drive one game: cchess_game.py uci|ucci ENGINE."""

import sys
import time

import cchess

MAX_PLIES = 300


def answer(engine: cchess.UciEngine | cchess.UcciEngine) -> dict[str, object]:
    while True:
        action = engine.get_action()
        if action is None:
            time.sleep(0.001)
        elif action["action"] in ("bestmove", "dead"):
            return action


def main() -> None:
    protocol, path = sys.argv[1:]
    engine = cchess.UciEngine() if protocol == "uci" else cchess.UcciEngine()
    assert engine.load(path) and engine.wait_for_ready(60)
    engine.set_option("Hash", 8)
    board = cchess.ChessBoard(cchess.FULL_INIT_FEN)
    for ply in range(MAX_PLIES):
        # cchess sends no history, so only a much stronger side is sure to finish the game.
        engine.set_option("Skill Level", 0 if ply % 2 else 20)
        engine.go_from(board.to_fen(), {"depth": 8})
        action = answer(engine)
        if action["action"] == "dead":
            assert board.no_moves(), board.to_fen()
            print(f"mate after {ply} plies")
            break
        assert "score" in action or "mate" in action, action
        assert board.move_iccs(action["move"]), action
        board.next_turn()
    engine.quit()


if __name__ == "__main__":
    main()
