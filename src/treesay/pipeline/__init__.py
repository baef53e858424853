"""What `Realizer` is built of: the loaded stages, its checks of the input, and its workers."""
