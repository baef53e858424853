"""The shared task's evaluation: metrics, significance, diagnosis and human assessment."""
