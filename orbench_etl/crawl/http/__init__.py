"""Requests: name look-ups, robots.txt, throttling, and what a response's status means."""
