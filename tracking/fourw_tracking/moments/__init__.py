"""From claims to moments: shortlist, group, support, revise, screen and summarise."""
