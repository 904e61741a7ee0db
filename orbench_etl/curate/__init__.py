"""Pure views of the approved scores: rankings, record holders, coverage."""
