"""What the pattern editor asks of a view: a trial of a pattern, why a node fails it, and ideas for one."""
