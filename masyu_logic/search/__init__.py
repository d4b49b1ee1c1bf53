"""What-ifs: suppositions, their propagation, and contradictions. Internal."""
