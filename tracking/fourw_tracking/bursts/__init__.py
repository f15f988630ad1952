"""Where talk bursts: SEER and ELD."""
