"""What the engine needs from numba and LLVM. No other package touches their internals."""
