"""Turn social posts about an event into a checkable record of who did what, where and when."""
