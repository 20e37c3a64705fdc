// The editor parses for a limited time, so on a busy machine a test would see half a syntax tree.
const start = Date.now();
Date.now = () => start;
