"""Writes the .npy test files with NumPy itself. Run it in this folder."""
import numpy as np

board = np.array([[0, 1, 1], [0, 0, 1]])
stack = np.array([board, 1 - board, board * 0])
for dtype in "?", "u1", "i1", "<i2", ">i2", "<u4", ">i4", "<i8", ">u8", "<f2", ">f2", "<f4", ">f4", "<f8", ">f8":
    name = dtype.replace("?", "bool").replace("<", "le-").replace(">", "be-")
    for order in "CF":
        np.save(f"board-{name}-{order}.npy", board.astype(dtype, order=order))
np.save("stack-C.npy", stack.astype("u1"))
np.save("stack-F.npy", stack.astype(">f4", order="F"))
np.save("stack-with-a-two.npy", np.array([board, board * 2, -0.0 * board]))
np.save("one-axis.npy", board[0])
np.save("complex.npy", board.astype(complex))
