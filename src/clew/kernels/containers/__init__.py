"""The arrays that kernels read, and their queues and scratch memory."""
