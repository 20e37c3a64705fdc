"""Document logic: no I/O, no clock and no awaiting. Not a public interface."""
