"""A loopback web under the real hosts' names and rules, on a simulated clock."""
