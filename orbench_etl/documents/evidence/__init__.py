"""From a claim's recorded place back to the archived bytes."""
