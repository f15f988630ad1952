"""ELD (Mamo, 2019, sections 4.3 and 5.3): cluster the posts, and report the clusters whose words burst."""
